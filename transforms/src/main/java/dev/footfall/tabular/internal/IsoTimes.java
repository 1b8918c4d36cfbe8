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
    if (text.length() < TO_THE_SECOND || !hasMarksOfADate(text) || text.charAt(13) != ':') {
      return null;
    }
    int date = dateOf(text);
    int hour = pair(text, 11);
    int minute = pair(text, 14);
    int second = text.charAt(16) == ':' ? pair(text, 17) : -1;
    if ((date | hour | minute | second) < 0) {
      return null;
    }
    int end = TO_THE_SECOND;
    int nanos = 0;
    if (end < text.length() && text.charAt(end) == '.') {
      end++;
      for (int worth = 100_000_000; end < text.length() && isDigit(text.charAt(end)); worth /= 10) {
        nanos += worth * (text.charAt(end++) - '0');
      }
    }
    LocalDateTime local =
        LocalDateTime.of(date / 10_000, date / 100 % 100, date % 100, hour, minute, second, nanos);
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
    return text.length() > TIME_MARK && hasMarksOfADate(text) && dateOf(text) >= 0;
  }

  /** The date's eight digits as one number; negative if they are not digits. */
  private static int dateOf(String text) {
    int century = pair(text, 0);
    int year = pair(text, 2);
    int month = pair(text, 5);
    int day = pair(text, 8);
    return (century | year | month | day) < 0
        ? -1
        : ((century * 100 + year) * 100 + month) * 100 + day;
  }

  private static boolean hasMarksOfADate(String text) {
    return text.charAt(4) == '-'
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
    return digit(text.charAt(start)) * 10 + digit(text.charAt(start + 1));
  }

  private static int digit(char character) {
    return isDigit(character) ? character - '0' : -100;
  }
}
