package dev.footfall.snowplow.internal.text;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Times as Snowplow writes them, in UTC. */
public final class Timestamps {
  private static final long FIRST = Instant.parse("0000-01-01T00:00:00Z").toEpochMilli();
  private static final long LAST = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();

  private static final DateTimeFormatter READ =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Timestamps() {}

  /** Whether it is in the years 0 to 9999. */
  public static boolean isInRange(long millis) {
    return millis >= FIRST && millis <= LAST;
  }

  /** As in a column: {@code 2026-03-01 09:30:00.000}. */
  public static String format(long millis) {
    // An event has five times, and a DateTimeFormatter takes ten times as long over each.
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(Math.floorDiv(millis, 1000), 0, ZoneOffset.UTC);
    char[] text = "0000-00-00 00:00:00.000".toCharArray();
    putBefore(4, time.getYear(), text);
    putBefore(7, time.getMonthValue(), text);
    putBefore(10, time.getDayOfMonth(), text);
    putBefore(13, time.getHour(), text);
    putBefore(16, time.getMinute(), text);
    putBefore(19, time.getSecond(), text);
    putBefore(23, Math.floorMod(millis, 1000), text);
    return new String(text);
  }

  private static void putBefore(int end, int number, char[] text) {
    for (int at = end - 1, left = number; left > 0; at--, left /= 10) {
      text[at] = (char) ('0' + left % 10);
    }
  }

  /** As in JSON: {@code 2026-03-01T09:30:00.000Z}. */
  public static String iso(long millis) {
    return format(millis).replace(' ', 'T') + "Z";
  }

  /** Reads a column's form, with any fraction of a second or none; null if it is not one. */
  public static @Nullable Long parse(String text) {
    try {
      LocalDateTime time = LocalDateTime.parse(text, READ);
      return time.getYear() < 0 || time.getYear() > 9999
          ? null
          : time.toInstant(ZoneOffset.UTC).toEpochMilli();
    } catch (DateTimeParseException e) {
      return null;
    }
  }
}
