package dev.footfall.funnel.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.funnel.Attempt;
import java.time.LocalDate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An attempt while it is under way. Times are in microseconds. */
public final class Climb {
  private final int day;
  private final @Nullable String label;
  private final long[] times;
  private int reached;

  Climb(int day, @Nullable String label, int steps) {
    this.day = day;
    this.label = label;
    this.times = new long[steps];
  }

  void reach(long time) {
    times[reached++] = time;
  }

  /** The local epoch day of its first step. */
  public int day() {
    return day;
  }

  /** That of its first step. */
  public @Nullable String label() {
    return label;
  }

  /** How many steps it has reached. */
  public int reached() {
    return reached;
  }

  /** When it reached a step, counted from 0. */
  public long timeOf(int step) {
    return times[step];
  }

  Attempt toAttempt(String account, String person) {
    return new Attempt(
        account,
        person,
        LocalDate.ofEpochDay(day),
        Arrays.stream(times, 0, reached).mapToObj(Micros::toInstant).toList());
  }

  void save(Encoder out) {
    out.writeLong(day);
    out.writeLong(reached);
    Arrays.stream(times, 0, reached).forEach(out::writeLong);
  }

  static Climb restore(Decoder in, int steps) {
    Climb climb = new Climb(in.readInt(), null, steps);
    for (int left = in.readInt(); left > 0; left--) {
      climb.reach(in.readLong());
    }
    return climb;
  }
}
