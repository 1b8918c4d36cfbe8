package dev.footfall.tabular.internal;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** The commonest spelling of a time, read several times faster than a formatter reads it. */
final class IsoTimes {
  private static final String SHAPE = "0000-00-00T00:00:00";
  private static final String OFFSET_SHAPE = "00:00";
  private static final int TIME_MARK = SHAPE.indexOf('T');

  private IsoTimes() {}

  /** Reads {@code 2026-03-01T09:30:00[.5][Z|+01:00]}, also with a space; null for anything else. */
  static @Nullable TemporalAccessor parse(String text) {
    if (!hasShape(text, 0, SHAPE)) {
      return null;
    }
    int end = SHAPE.length();
    int nanos = 0;
    if (text.startsWith(".", end)) {
      end++;
      for (int worth = 100_000_000; end < text.length() && isDigit(text.charAt(end)); worth /= 10) {
        nanos += worth * (text.charAt(end++) - '0');
      }
    }
    LocalDateTime local =
        LocalDateTime.of(
            pair(text, 0) * 100 + pair(text, 2),
            pair(text, 5),
            pair(text, 8),
            pair(text, 11),
            pair(text, 14),
            pair(text, 17),
            nanos);
    int rest = text.length() - end;
    if (rest == 0) {
      return local;
    }
    char mark = text.charAt(end);
    if (rest == 1 && mark == 'Z') {
      return local.toInstant(ZoneOffset.UTC);
    }
    if (rest == 1 + OFFSET_SHAPE.length()
        && (mark == '+' || mark == '-')
        && hasShape(text, end + 1, OFFSET_SHAPE)) {
      int sign = mark == '+' ? 1 : -1;
      return local.toInstant(
          ZoneOffset.ofHoursMinutes(sign * pair(text, end + 1), sign * pair(text, end + 4)));
    }
    return null;
  }

  static boolean startsWithDate(String text) {
    return hasShape(text, 0, SHAPE.substring(0, TIME_MARK + 1));
  }

  private static boolean hasShape(String text, int start, String shape) {
    if (text.length() < start + shape.length()) {
      return false;
    }
    for (int i = 0; i < shape.length(); i++) {
      char wanted = shape.charAt(i);
      char found = text.charAt(start + i);
      if (wanted == '0' ? !isDigit(found) : found != wanted && !(i == TIME_MARK && found == ' ')) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private static int pair(String text, int start) {
    return (text.charAt(start) - '0') * 10 + text.charAt(start + 1) - '0';
  }
}
