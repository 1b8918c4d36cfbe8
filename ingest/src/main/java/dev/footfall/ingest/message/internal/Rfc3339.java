package dev.footfall.ingest.message.internal;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads XDM's dates and times, several times faster than a formatter does. */
final class Rfc3339 {
  /** What a text gives that is not one. */
  static final long NONE = Long.MIN_VALUE;

  static final long DAY_MILLIS = 86_400_000;

  private static final int DATE_LENGTH = "0000-00-00".length();
  private static final int SECONDS_LENGTH = "0000-00-00T00:00:00".length();
  private static final int MILLIS_LENGTH = "0000-00-00T00:00:00.000".length();

  private Rfc3339() {}

  /** The epoch day of {@code 2026-03-01}. */
  static long day(String text) {
    return text.length() == DATE_LENGTH ? dayAtStart(text) : NONE;
  }

  /**
   * The epoch millisecond of {@code 2026-03-01T09:30:00[.5](Z|+01:00)}. A leap second counts as the
   * one before.
   */
  static long millis(String text) {
    if (text.length() <= SECONDS_LENGTH
        || "Tt ".indexOf(text.charAt(DATE_LENGTH)) < 0
        || text.charAt(16) != ':') {
      return NONE;
    }
    long day = dayAtStart(text);
    int minutes = minutes(text, DATE_LENGTH + 1);
    int second = number(text, 17, 2);
    int end = SECONDS_LENGTH;
    int millis = 0;
    if (text.charAt(end) == '.') {
      end++;
      for (int worth = 100; number(text, end, 1) >= 0; worth /= 10) {
        millis += worth * number(text, end++, 1);
      }
    }
    long offset = offset(text, end);
    if (day == NONE
        || minutes < 0
        || second < 0
        || second > 60
        || offset == NONE
        || end == SECONDS_LENGTH + 1) {
      return NONE;
    }
    return day * DAY_MILLIS + ((minutes - offset) * 60 + Math.min(second, 59)) * 1_000 + millis;
  }

  /** Whether {@link #millis} leaves out nothing of a time that it reads. */
  static boolean isExact(String text) {
    int end = MILLIS_LENGTH;
    if (text.charAt(SECONDS_LENGTH) != '.' || number(text, SECONDS_LENGTH + 1, 3) < 0) {
      return text.charAt(17) != '6';
    }
    while (text.charAt(end) == '0') {
      end++;
    }
    return number(text, end, 1) < 0 && text.charAt(17) != '6';
  }

  private static long dayAtStart(String text) {
    int year = number(text, 0, 4);
    int month = number(text, 5, 2);
    int day = number(text, 8, 2);
    return year < 0
            || text.charAt(4) != '-'
            || text.charAt(7) != '-'
            || month < 1
            || month > 12
            || day < 1
            || day > Month.of(month).length(Year.isLeap(year))
        ? NONE
        : LocalDate.of(year, month, day).toEpochDay();
  }

  /** In minutes. */
  private static long offset(String text, int start) {
    int length = text.length() - start;
    char mark = length == 0 ? ' ' : text.charAt(start);
    if (length == 1 && (mark == 'Z' || mark == 'z')) {
      return 0;
    }
    int minutes =
        length == "+00:00".length() && (mark == '+' || mark == '-') ? minutes(text, start + 1) : -1;
    return minutes < 0 ? NONE : mark == '+' ? minutes : -minutes;
  }

  /** Those of {@code 09:30}, or a negative number. */
  private static int minutes(String text, int start) {
    int hour = number(text, start, 2);
    int minute = number(text, start + 3, 2);
    return hour < 0 || hour > 23 || minute < 0 || minute > 59 || text.charAt(start + 2) != ':'
        ? -1
        : hour * 60 + minute;
  }

  /** Negative unless there are so many digits. */
  private static int number(String text, int start, int digits) {
    int value = 0;
    for (int i = start; i < start + digits; i++) {
      int digit = i < text.length() ? text.charAt(i) - '0' : -1;
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
