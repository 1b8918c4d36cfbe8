package dev.footfall.pipelines.internal;

import dev.footfall.totals.internal.AccountTotals;
import dev.footfall.totals.internal.AccountTotals.Brought;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The part of the summary that says which channel groups sold. */
final class ChannelSummary {
  private static final int MOST_GROUPS = 25;
  private static final int MOST_UNASSIGNED = 5;

  private ChannelSummary() {}

  static String of(AccountTotals totals) {
    if (totals.groups().isEmpty()) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            "%n  %-32s%12s%10s%18s%n",
            "By channel group, on last touch",
            "sessions",
            "orders",
            "revenue"));
    largest(totals.groups(), MOST_GROUPS)
        .forEach(group -> text.append(line(Summary.oneLine(group.getKey()), group.getValue())));
    Brought ungrouped = ungrouped(totals);
    if (ungrouped.sessions() != 0 || ungrouped.revenue().signum() != 0) {
      text.append(line("(runs of an earlier release)", ungrouped));
    }
    if (!totals.unassigned().isEmpty()) {
      text.append("\n  The largest Unassigned sources, which --channels can group: ")
          .append(
              largest(totals.unassigned(), MOST_UNASSIGNED).stream()
                  .map(source -> Summary.oneLine(source.getKey()))
                  .collect(Collectors.joining(", ")))
          .append('\n');
    }
    return text.toString();
  }

  private static Brought ungrouped(AccountTotals totals) {
    long sessions = totals.get(AccountTotals.Count.SESSIONS);
    long orders = totals.get(AccountTotals.Count.ORDERS);
    BigDecimal revenue = totals.revenue();
    for (Brought group : totals.groups().values()) {
      sessions -= group.sessions();
      orders -= group.orders();
      revenue = revenue.subtract(group.revenue());
    }
    return new Brought(sessions, orders, revenue);
  }

  private static List<Map.Entry<String, Brought>> largest(Map<String, Brought> all, int most) {
    return all.entrySet().stream()
        .sorted(
            Map.Entry.<String, Brought>comparingByValue(
                    Comparator.comparing(Brought::revenue).thenComparingLong(Brought::sessions))
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(most)
        .toList();
  }

  private static String line(String name, Brought brought) {
    return String.format(
        Locale.ROOT,
        "  %-32s%,12d%,10d%,18.2f%n",
        name,
        brought.sessions(),
        brought.orders(),
        brought.revenue());
  }
}
