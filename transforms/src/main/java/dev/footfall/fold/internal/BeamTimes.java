package dev.footfall.fold.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import org.apache.beam.sdk.state.Timer;
import org.joda.time.Instant;

/** Converts between the rules' microseconds and Beam's timestamps, which are milliseconds. */
public final class BeamTimes {
  /** Stands for {@link Fold#END}. It is after every event, and still within the global window. */
  public static final Instant END = Instant.ofEpochMilli(Micros.LATEST / 1_000);

  public static final long MILLI = 1_000;

  private BeamTimes() {}

  /** Rounds down. */
  public static Instant toInstant(long micros) {
    return Instant.ofEpochMilli(Math.floorDiv(Math.min(micros, Micros.LATEST), MILLI));
  }

  /** From {@link Micros#EARLIEST} to {@link Fold#END}. */
  public static long toMicros(Instant time) {
    return time.isBefore(END)
        ? Math.max(time.getMillis(), Micros.EARLIEST / MILLI) * MILLI
        : Fold.END;
  }

  /** The input watermark, which a step can learn only from an event-time timer. */
  public static long watermark(Timer timer) {
    return toMicros(timer.getCurrentRelativeTime());
  }
}
