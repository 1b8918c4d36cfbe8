package dev.footfall.event.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Times as microseconds from the epoch, which is how rules and tables hold them. */
public final class Micros {
  public static final long SECOND = 1_000_000;
  public static final long HOUR = 3_600 * SECOND;
  public static final long DAY = 24 * HOUR;

  /** The start of the year 1. */
  public static final long EARLIEST = -62_135_596_800L * SECOND;

  /** The end of the year 9999. */
  public static final long LATEST = 253_402_300_800L * SECOND - 1;

  private static final Duration LONGEST = Duration.ofDays(36_525);

  private Micros() {}

  /** Drops what is finer than a microsecond. */
  public static long of(Instant time) {
    return Math.addExact(Math.multiplyExact(time.getEpochSecond(), SECOND), time.getNano() / 1_000);
  }

  /** A clock's reading, from 1970-01-01T00:00. */
  public static long of(LocalDateTime time) {
    return of(time.toInstant(ZoneOffset.UTC));
  }

  /** Checks that a setting is from zero to a century, so that adding it to a time is safe. */
  public static long of(Duration duration, String name) {
    checkArgument(
        !duration.isNegative() && duration.compareTo(LONGEST) <= 0,
        "%s must be from 0 to 100 years, not %s",
        name,
        duration);
    return duration.getSeconds() * SECOND + duration.getNano() / 1_000;
  }

  /** The instant that a number stands for. */
  public static Instant toInstant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, SECOND), Math.floorMod(micros, SECOND) * 1_000);
  }

  /** The reading of a clock that a local time stands for. */
  public static LocalDateTime toLocal(long localMicros) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(localMicros, SECOND),
        (int) Math.floorMod(localMicros, SECOND) * 1_000,
        ZoneOffset.UTC);
  }

  /** The epoch day that holds a time. */
  public static int day(long micros) {
    return (int) Math.floorDiv(micros, DAY);
  }

  /** The epoch hour that holds a time. */
  public static long hour(long micros) {
    return Math.floorDiv(micros, HOUR);
  }
}
