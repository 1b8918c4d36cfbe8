package dev.footfall.retention.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.retention.CalendarPeriod;
import dev.footfall.retention.Cohorts;
import dev.footfall.trail.internal.Moment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cohorts that one person is in. Periods are known by their numbers. */
public final class Memberships {
  private static final int NEVER = Integer.MIN_VALUE;

  private final CalendarPeriod period;
  private final Cohorts cohorts;
  private final Sink out;
  private final List<Membership> joined = new ArrayList<>();
  private int latest = NEVER;

  /** Hears of each period in which a cohort's member was active, the cohort's own included. */
  public interface Sink {
    void add(@Nullable String label, int cohort, int periodsLater);
  }

  private record Membership(int cohort, @Nullable String label) {}

  public Memberships(CalendarPeriod period, Cohorts cohorts, Sink out) {
    this.period = period;
    this.cohorts = cohorts;
    this.out = out;
  }

  /** Takes the next event, which shows the person active if it meets the condition. */
  public void add(Moment moment) {
    int number = period.numberOf(moment.day());
    if (number > latest && moment.matches() != 0) {
      latest = number;
      if (joined.isEmpty() || cohorts == Cohorts.RECURRING) {
        joined.add(new Membership(number, moment.label()));
      }
      for (Membership each : joined) {
        out.add(each.label(), each.cohort(), number - each.cohort());
      }
    }
  }

  /** Starts on another person. */
  public void clear() {
    joined.clear();
    latest = NEVER;
  }

  boolean isEmpty() {
    return joined.isEmpty();
  }

  void save(Encoder state) {
    state.writeLong(latest);
    state.writeList(joined, each -> state.writeLong(each.cohort()));
  }

  void restore(Decoder state) {
    latest = state.readInt();
    joined.addAll(state.readList(in -> new Membership(in.readInt(), null)));
  }
}
