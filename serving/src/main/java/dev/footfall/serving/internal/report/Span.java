package dev.footfall.serving.internal.report;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Some epoch days, both ends included, for which the report holds what cannot be added up by day.
 */
record Span(String name, int from, int to) {
  private static final int MOST_MONTHS = 13;
  private static final DateTimeFormatter MONTH =
      DateTimeFormatter.ofPattern("MMMM uuuu", Locale.US);

  /** These days, then their last 7, 30 and 90, and their latest months. */
  List<Span> withParts() {
    List<Span> spans = new ArrayList<>(List.of(this));
    IntStream.of(7, 30, 90)
        .filter(days -> to - days >= from)
        .forEach(days -> spans.add(new Span("Last " + days + " days", to - days + 1, to)));
    LocalDate latest = LocalDate.ofEpochDay(to).withDayOfMonth(1);
    for (int back = 0; back < MOST_MONTHS && latest.toEpochDay() > from; back++) {
      LocalDate month = latest.minusMonths(back);
      int last = (int) month.plusMonths(1).toEpochDay() - 1;
      if (last >= from) {
        spans.add(
            new Span(
                MONTH.format(month), Math.max(from, (int) month.toEpochDay()), Math.min(to, last)));
      }
    }
    return spans;
  }

  boolean covers(long day) {
    return day >= from && day <= to;
  }
}
