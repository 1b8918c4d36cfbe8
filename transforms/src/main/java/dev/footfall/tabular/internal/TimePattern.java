package dev.footfall.tabular.internal;

import dev.footfall.source.UnusableInputException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/** The pattern of {@code --timeFormat}, checked for the mistakes that would misread times. */
final class TimePattern {
  private static final ZonedDateTime TRIAL =
      ZonedDateTime.of(2026, 11, 23, 17, 45, 56, 0, ZoneId.of("UTC"));

  private final DateTimeFormatter formatter;

  TimePattern(String pattern) {
    try {
      formatter =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern)
              // Lets yyyy, the year of an era, be resolved strictly.
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      TemporalAccessor trial = formatter.parse(formatter.format(TRIAL));
      String letters = pattern.replaceAll("'[^']*'", "");
      if (!TRIAL.toLocalDate().equals(trial.query(TemporalQueries.localDate()))
          || letters.matches(".*(Y|M.*D|D.*M).*")) {
        throw unusable(
            pattern, "does not give a date (yyyy is the year, MM the month, dd the day)");
      }
      if (letters.matches(".*[HhKkms].*") && trial.query(TemporalQueries.localTime()) == null) {
        throw unusable(pattern, "does not give a time (HH is the hour, or hh with a for AM or PM)");
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      throw unusable(pattern, "is not a java.time pattern (" + e.getMessage() + ")");
    }
  }

  TemporalAccessor parse(String text) {
    TemporalAccessor parsed = formatter.parse(text);
    LocalTime time = parsed.query(TemporalQueries.localTime());
    LocalDateTime local = LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
    ZoneId zone = parsed.query(TemporalQueries.zone());
    if (zone == null) {
      return local;
    }
    return parsed.isSupported(ChronoField.INSTANT_SECONDS) ? parsed : local.atZone(zone);
  }

  private static UnusableInputException unusable(String pattern, String problem) {
    return new UnusableInputException(
        "--timeFormat=%s %s. Write it like \"dd/MM/yyyy HH:mm:ss\".".formatted(pattern, problem));
  }
}
