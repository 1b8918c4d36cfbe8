package dev.footfall.tabular.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
  static @Nullable TemporalAccessor parse(String written) {
    // Bytes are read several times as fast as a String's characters.
    byte[] text = written.getBytes(ISO_8859_1);
    if (text.length < TO_THE_SECOND || !hasMarksOfADate(text) || text[13] != ':') {
      return null;
    }
    int date = dateOf(text);
    int hour = pair(text, 11);
    int minute = pair(text, 14);
    int second = text[16] == ':' ? pair(text, 17) : -1;
    if ((date | hour | minute | second) < 0) {
      return null;
    }
    int end = TO_THE_SECOND;
    int nanos = 0;
    if (end < text.length && text[end] == '.') {
      end++;
      for (int worth = 100_000_000; end < text.length && isDigit(text[end]); worth /= 10) {
        nanos += worth * (text[end++] - '0');
      }
    }
    LocalDateTime local =
        LocalDateTime.of(date / 10_000, date / 100 % 100, date % 100, hour, minute, second, nanos);
    int rest = text.length - end;
    if (rest == 0) {
      return local;
    }
    byte mark = text[end];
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

  static boolean startsWithDate(String written) {
    byte[] text = written.getBytes(ISO_8859_1);
    return text.length > TIME_MARK && hasMarksOfADate(text) && dateOf(text) >= 0;
  }

  /** The date's eight digits as one number; negative if they are not digits. */
  private static int dateOf(byte[] text) {
    int century = pair(text, 0);
    int year = pair(text, 2);
    int month = pair(text, 5);
    int day = pair(text, 8);
    return (century | year | month | day) < 0
        ? -1
        : ((century * 100 + year) * 100 + month) * 100 + day;
  }

  private static boolean hasMarksOfADate(byte[] text) {
    return text[4] == '-' && text[7] == '-' && (text[TIME_MARK] == 'T' || text[TIME_MARK] == ' ');
  }

  private static boolean isClock(byte[] text, int start) {
    return (pair(text, start) | pair(text, start + 3)) >= 0 && text[start + 2] == ':';
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  /** Two digits as a number; negative if they are not digits. */
  private static int pair(byte[] text, int start) {
    return digit(text[start]) * 10 + digit(text[start + 1]);
  }

  private static int digit(byte character) {
    return isDigit(character) ? character - '0' : -100;
  }
}
