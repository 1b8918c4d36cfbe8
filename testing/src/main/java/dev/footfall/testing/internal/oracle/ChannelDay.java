package dev.footfall.testing.internal.oracle;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts a day up by channel group, source and campaign. */
final class ChannelDay {
  private record Key(String group, @Nullable String source, @Nullable String campaign) {
    static Key of(Touch touch) {
      return new Key(touch.group(), touch.source(), touch.campaign());
    }

    boolean isPaid() {
      return group.matches("Paid .*|Display|Cross-network");
    }
  }

  private final List<Key> sessions = new ArrayList<>();
  private final Map<Conversion, Key> sales = new LinkedHashMap<>();
  private final Map<Touch, BigDecimal> costs = new LinkedHashMap<>();

  void addSession(Touch entry) {
    sessions.add(Key.of(entry));
  }

  void addSale(Conversion conversion, Touch last) {
    sales.put(conversion, Key.of(last));
  }

  void addCostOf(Event event) {
    if (event.content.get("cost") instanceof BigDecimal cost && cost.signum() != 0) {
      Touch paidFor = Touch.of(event.text("campaign"), event.text("channel"), event.text("source"));
      costs.merge(paidFor, cost, BigDecimal::add);
    }
  }

  List<Map<String, Object>> rows() {
    Map<Key, Long> visits = new LinkedHashMap<>();
    sessions.forEach(key -> visits.merge(key, 1L, Long::sum));
    sales.values().forEach(key -> visits.putIfAbsent(key, 0L));
    Map<Key, Double> cost = new LinkedHashMap<>();
    visits.keySet().forEach(key -> cost.put(key, 0.0));
    costs.forEach(
        (paidFor, amount) ->
            shares(paidFor, visits)
                .forEach(
                    (key, share) -> cost.merge(key, share * amount.doubleValue(), Double::sum)));
    List<Map<String, Object>> rows = new ArrayList<>();
    cost.forEach((key, amount) -> rows.add(row(key, visits.getOrDefault(key, 0L), amount)));
    return rows;
  }

  private static Map<Key, Double> shares(Touch paidFor, Map<Key, Long> visits) {
    List<Key> keys = paidRows(paidFor, visits.keySet());
    double all = keys.stream().mapToLong(key -> visits.getOrDefault(key, 0L)).sum();
    Map<Key, Double> shares = new LinkedHashMap<>();
    for (Key key : keys) {
      shares.put(key, all == 0 ? 1.0 / keys.size() : visits.getOrDefault(key, 0L) / all);
    }
    return shares;
  }

  /** Of the rows of its campaign and source: its own group's, else the paid ones, else all. */
  private static List<Key> paidRows(Touch cost, Set<Key> all) {
    boolean hasSourceOnly = cost.channel() == null && cost.source() != null;
    Key own = Key.of(hasSourceOnly ? Touch.of(cost.campaign(), "cpc", cost.source()) : cost);
    List<Key> rows =
        all.stream()
            .filter(key -> Objects.equals(cost.campaign(), key.campaign()))
            .filter(key -> cost.source() == null || cost.source().equals(key.source()))
            .filter(key -> cost.campaign() != null || cost.channel() != null || hasSourceOnly)
            .toList();
    return Stream.<Predicate<Key>>of(
            key -> cost.channel() != null && key.group().equals(own.group()),
            Key::isPaid,
            key -> cost.campaign() != null)
        .map(preferred -> rows.stream().filter(preferred).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of(own));
  }

  private Map<String, Object> row(Key key, long visits, double cost) {
    List<Conversion> sold =
        sales.keySet().stream().filter(one -> key.equals(sales.get(one))).toList();
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("channel_group", key.group());
    row.put("source", key.source());
    row.put("campaign", key.campaign());
    row.put("sessions", visits);
    row.put("cost", Money.round(BigDecimal.valueOf(cost)));
    row.put("orders", sold.stream().filter(Conversion::isOrder).count());
    row.put("revenue", Money.sum(sold, Conversion::revenue));
    return row;
  }
}
