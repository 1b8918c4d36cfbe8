package dev.footfall.serving.internal.report;

import dev.footfall.schema.internal.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The accounts that a report shows, the busiest first, each with its days.
 *
 * @param notes what is left out
 */
record Accounts(Map<String, Span> spans, List<String> notes) {
  private static final int MOST_ACCOUNTS = 6;
  private static final int MOST_DAYS = 3_660;

  /** A longer silence before or after a mere trickle of events is a wrong clock. */
  private static final int LONGEST_GAP_DAYS = 90;

  private static final double TRICKLE = 0.001;

  static Accounts of(Rows rows, @Nullable Set<String> wanted) throws IOException {
    Map<String, NavigableMap<Integer, Double>> events = new TreeMap<>();
    rows.forEach(
        Table.DAILY,
        List.of("events"),
        (row, day) ->
            events
                .computeIfAbsent(row.account(), absent -> new TreeMap<>())
                .merge(day, row.count("events"), Double::sum));
    events.keySet().removeIf(account -> wanted != null && !wanted.contains(account));

    Accounts accounts = new Accounts(new LinkedHashMap<>(), new ArrayList<>());
    events.entrySet().stream()
        .sorted(Comparator.comparingDouble(account -> -total(account.getValue())))
        .limit(MOST_ACCOUNTS)
        .forEach(account -> accounts.add(account.getKey(), account.getValue()));
    if (events.size() > MOST_ACCOUNTS) {
      accounts.notes.add(
          "These are the %d busiest of %d accounts. Name another with --account, or with ?account= on a server."
              .formatted(MOST_ACCOUNTS, events.size()));
    }
    return accounts;
  }

  private void add(String account, NavigableMap<Integer, Double> events) {
    int from = edge(events);
    int to = edge(events.descendingMap());
    from = Math.max(from, to - MOST_DAYS);
    spans.put(account, new Span("All days", from, to));
    double outside = total(events) - total(events.subMap(from, true, to, true));
    if (outside > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "%s has %,.0f events on far-off days, which are left out. Choose those days with --from and --to.",
              DayTable.brief(account),
              outside));
    }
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

  /** Whether a day of an account is shown. */
  boolean cover(String account, int day) {
    Span span = spans.get(account);
    return span != null && span.covers(day);
  }

  /** How many names a table may list, if it is to have about so many rows a year in all. */
  int namesWithin(int rowsInAYear, int most) {
    int days =
        spans.values().stream().mapToInt(span -> Math.min(366, span.to() - span.from() + 1)).sum();
    return Math.max(2, Math.min(most, rowsInAYear / Math.max(1, days)));
  }
}
