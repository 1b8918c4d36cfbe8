package dev.footfall.tabular.internal;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** The commonest spelling of a time, read several times faster than a formatter reads it. */
final class IsoTimes {
  private static final int TO_THE_SECOND = "0000-00-00T00:00:00".length();
  private static final int TIME_MARK = "0000-00-00".length();

  private IsoTimes() {}

  /** Reads {@code 2026-03-01T09:30:00[.5][Z|+01:00]}, also with a space; null for anything else. */
  static @Nullable TemporalAccessor parse(String text) {
    if (text.length() < TO_THE_SECOND
        || !startsWithDate(text)
        || !isClock(text, 11)
        || !isClock(text, 14)) {
      return null;
    }
    int end = TO_THE_SECOND;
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
    if (rest == "+00:00".length() && (mark == '+' || mark == '-') && isClock(text, end + 1)) {
      int sign = mark == '+' ? 1 : -1;
      return local.toInstant(
          ZoneOffset.ofHoursMinutes(sign * pair(text, end + 1), sign * pair(text, end + 4)));
    }
    return null;
  }

  static boolean startsWithDate(String text) {
    return text.length() > TIME_MARK
        && (pair(text, 0) | pair(text, 2) | pair(text, 5) | pair(text, 8)) >= 0
        && text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && (text.charAt(TIME_MARK) == 'T' || text.charAt(TIME_MARK) == ' ');
  }

  private static boolean isClock(String text, int start) {
    return (pair(text, start) | pair(text, start + 3)) >= 0 && text.charAt(start + 2) == ':';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  /** Two digits as a number; negative if they are not digits. */
  private static int pair(String text, int start) {
    char tens = text.charAt(start);
    char ones = text.charAt(start + 1);
    return isDigit(tens) && isDigit(ones) ? (tens - '0') * 10 + ones - '0' : -1;
  }
}
