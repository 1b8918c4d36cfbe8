package dev.footfall.adobe.internal;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a {@code date_time} that a spreadsheet has spelled its own way. {@code 10/02/15} has three
 * readings, but the hit's UTC time tells which is meant.
 */
final class LocalTimeSpellings {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?i)(\\d{1,4})[-/. ]+(\\d{1,2}|\\p{L}+)[-/. ]+(\\d{1,4})[T, ]+(\\d{1,2}):(\\d{2})(?::(\\d{2}))?(?:\\.\\d+)? *([ap]m)?.*");
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

  /** The groups that hold the year, month and day, in each order in use. */
  private static final int[][] ORDERS = {{1, 2, 3}, {3, 2, 1}, {3, 1, 2}};

  private static final long WIDEST_OFFSET_SECONDS = 15 * 3_600;
  private static final double ZONE_STEP_SECONDS = 900;

  private LocalTimeSpellings() {}

  /** The suite's offset from UTC, if a reading of the text is near the time. */
  static OptionalLong offsetSeconds(String text, long epochSecond) {
    Matcher parts = PARTS.matcher(text.strip());
    if (parts.matches()) {
      for (int[] order : ORDERS) {
        Optional<LocalDateTime> local = read(parts, order);
        if (local.isPresent()) {
          long offset = local.get().toEpochSecond(ZoneOffset.UTC) - epochSecond;
          if (Math.abs(offset) <= WIDEST_OFFSET_SECONDS) {
            // Spreadsheets drop the seconds; zones differ by quarters of an hour.
            return OptionalLong.of(
                (long) (Math.rint(offset / ZONE_STEP_SECONDS) * ZONE_STEP_SECONDS));
          }
        }
      }
    }
    return OptionalLong.empty();
  }

  private static Optional<LocalDateTime> read(Matcher parts, int[] order) {
    try {
      int year = Integer.parseInt(parts.group(order[0]));
      int hour = Integer.parseInt(parts.group(4));
      String half = parts.group(7);
      return Optional.of(
          LocalDateTime.of(
              year < 100 ? 2000 + year : year,
              month(parts.group(order[1])),
              Integer.parseInt(parts.group(order[2])),
              half == null ? hour : hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0),
              Integer.parseInt(parts.group(5)),
              Integer.parseInt(requireNonNullElse(parts.group(6), "0"))));
    } catch (DateTimeException | NumberFormatException notThisOrder) {
      return Optional.empty();
    }
  }

  private static int month(String text) {
    return text.length() < 3
        ? Integer.parseInt(text)
        : MONTHS.indexOf(text.substring(0, 3).toLowerCase(Locale.ROOT)) + 1;
  }
}
