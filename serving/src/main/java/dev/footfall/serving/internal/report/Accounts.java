package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.schema.internal.Table;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A folder's accounts, and the days on which each has events. */
final class Accounts {
  private static final int MOST_DAYS = 3_660;

  /** A longer silence before or after a mere trickle of events is a wrong clock. */
  private static final int LONGEST_GAP_DAYS = 90;

  private static final double TRICKLE = 0.001;

  private final Map<String, NavigableMap<Integer, Double>> events = new HashMap<>();

  Accounts(AnalyzedFolder folder) throws IOException {
    Rows rows = new Rows(folder, List.of(Table.DAILY));
    for (int day : rows.days()) {
      rows.forEach(
          Table.DAILY,
          day,
          List.of("events"),
          row ->
              events
                  .computeIfAbsent(row.account(), absent -> new TreeMap<>())
                  .merge(day, row.count("events"), Double::sum));
    }
  }

  /** Those with events on some days, the busiest first. */
  List<String> busiest(Span days) {
    Map<String, Double> totals = new HashMap<>();
    events.forEach((account, byDay) -> totals.put(account, total(days.within(byDay))));
    return totals.entrySet().stream()
        .filter(account -> account.getValue() > 0)
        .sorted(
            Map.Entry.<String, Double>comparingByValue(Comparator.reverseOrder())
                .thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Among some days, those from the first to the last with events, but for wrong clocks. */
  Optional<Span> eventDays(String account, Span days) {
    NavigableMap<Integer, Double> byDay = days.within(of(account));
    if (byDay.isEmpty()) {
      return Optional.empty();
    }
    int to = edge(byDay.descendingMap());
    return Optional.of(new Span(Math.max(edge(byDay), to - MOST_DAYS), to));
  }

  /** Widens the days of the events to take in those that have only spend. */
  Span withSpend(String account, Span eventDays, Set<Integer> daysWithFigures) {
    int from = eventDays.from();
    int to = eventDays.to();
    for (int day : daysWithFigures) {
      if (!of(account).containsKey(day) && Math.abs(day - eventDays.to()) <= MOST_DAYS) {
        from = Math.min(from, day);
        to = Math.max(to, day);
      }
    }
    return new Span(from, to);
  }

  /** A notice, if there are events among the wanted days that are not shown. */
  Optional<String> leftOut(String account, Span wanted, Span shown) {
    double outside = total(wanted.within(of(account))) - total(shown.within(of(account)));
    return outside <= 0
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "%s has %,.0f events on far-off days, which are left out. Choose those days with --from and --to.",
                ListedTable.brief(account),
                outside));
  }

  private NavigableMap<Integer, Double> of(String account) {
    return requireNonNull(events.get(account));
  }

  /** The first day in a map's order that is not cut off from the bulk of the events. */
  private static int edge(NavigableMap<Integer, Double> events) {
    double allowed = TRICKLE * total(events);
    int edge = events.firstKey();
    int previous = edge;
    for (Map.Entry<Integer, Double> day : events.entrySet()) {
      edge = Math.abs(day.getKey() - previous) > LONGEST_GAP_DAYS ? day.getKey() : edge;
      previous = day.getKey();
      allowed -= day.getValue();
      if (allowed < 0) {
        break;
      }
    }
    return edge;
  }

  private static double total(Map<Integer, Double> events) {
    return events.values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
