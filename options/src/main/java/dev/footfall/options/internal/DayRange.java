package dev.footfall.options.internal;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** The days from {@code --from} to {@code --to}, both included. Either may be left out. */
public record DayRange(LocalDate from, LocalDate to) {
  public static DayRange of(@Nullable String first, @Nullable String last) {
    LocalDate from = day("from", first, LocalDate.MIN);
    LocalDate to = day("to", last, LocalDate.MAX);
    if (to.isBefore(from)) {
      throw FlagValues.wrong("to", to, "on or after --from=" + from + ".");
    }
    return new DayRange(from, to);
  }

  private static LocalDate day(String flag, @Nullable String text, LocalDate byDefault) {
    try {
      return text == null ? byDefault : LocalDate.parse(text.strip());
    } catch (DateTimeParseException e) {
      throw FlagValues.wrong(flag, e.getParsedString(), "a day. Write it like 2026-03-01.");
    }
  }
}
