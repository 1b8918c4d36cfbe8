package dev.footfall.options.internal;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The days from {@code --from} to {@code --to}, both included. Either may be left out. */
public record DayRange(LocalDate from, LocalDate to) {
  public static DayRange of(@Nullable String first, @Nullable String last) {
    LocalDate from = first == null ? LocalDate.MIN : FlagValues.day("from", first);
    LocalDate to = last == null ? LocalDate.MAX : FlagValues.day("to", last);
    if (to.isBefore(from)) {
      throw FlagValues.wrong("to", to, "on or after --from=" + from + ".");
    }
    return new DayRange(from, to);
  }
}
