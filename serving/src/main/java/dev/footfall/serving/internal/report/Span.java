package dev.footfall.serving.internal.report;

import com.google.common.primitives.Ints;
import dev.footfall.options.internal.DayRange;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.IntStream;

/** Some epoch days, both ends included. */
record Span(int from, int to) {
  static final Span ALWAYS = new Span(Integer.MIN_VALUE, Integer.MAX_VALUE);

  private static final int MOST_MONTHS = 13;
  private static final DateTimeFormatter MONTH =
      DateTimeFormatter.ofPattern("MMMM uuuu", Locale.US);

  /** Days that the page offers by name. */
  record Preset(String name, int from, int to) {
    Span span() {
      return new Span(from, to);
    }
  }

  static Span of(DayRange days) {
    return new Span(
        Ints.saturatedCast(days.from().toEpochDay()), Ints.saturatedCast(days.to().toEpochDay()));
  }

  /** These days, then the 7, 30 and 90 up to the last with events, and the latest months. */
  List<Preset> presets(int lastWithEvents) {
    int last = Math.min(to, lastWithEvents);
    List<Preset> presets = new ArrayList<>(List.of(new Preset("All days", from, to)));
    IntStream.of(7, 30, 90)
        .filter(days -> last - days >= from)
        .forEach(days -> presets.add(new Preset("Last " + days + " days", last - days + 1, last)));
    LocalDate latest = LocalDate.ofEpochDay(last).withDayOfMonth(1);
    for (int back = 0; back < MOST_MONTHS && latest.toEpochDay() > from; back++) {
      LocalDate month = latest.minusMonths(back);
      shared(new Span((int) month.toEpochDay(), (int) month.plusMonths(1).toEpochDay() - 1))
          .ifPresent(days -> presets.add(new Preset(MONTH.format(month), days.from, days.to)));
    }
    return presets;
  }

  /** The days that are also in another, if any are. */
  Optional<Span> shared(Span other) {
    Span both = new Span(Math.max(from, other.from), Math.min(to, other.to));
    return both.from > both.to ? Optional.empty() : Optional.of(both);
  }

  /** With as many days again before these. */
  Span withPeriodBefore() {
    return new Span(2 * from - to - 1, to);
  }

  <V> NavigableMap<Integer, V> within(NavigableMap<Integer, V> byDay) {
    return byDay.subMap(from, true, to, true);
  }

  boolean covers(int day) {
    return day >= from && day <= to;
  }
}
