package dev.footfall.testing.internal.oracle;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Counts a day up by campaign and by product. */
record Breakdowns(List<Event> events, List<Conversion> conversions) {
  List<Map<String, Object>> campaigns() {
    Set<@Nullable String> names = new HashSet<>();
    events.forEach(event -> names.add(event.text("campaign")));
    conversions.stream()
        .filter(one -> one.origin().trigger != null)
        .forEach(one -> names.add(triggerCampaign(one)));
    return rows("campaign", names, this::campaign);
  }

  List<Map<String, Object>> products() {
    Set<@Nullable String> names = new HashSet<>();
    events.forEach(event -> names.addAll(event.products));
    conversions.forEach(one -> one.lines().forEach(line -> names.add(line.product())));
    names.remove(null);
    return rows("product_id", names, this::product);
  }

  static @Nullable String triggerCampaign(Conversion conversion) {
    Event trigger = conversion.origin().trigger;
    return trigger == null ? null : trigger.text("campaign");
  }

  private Map<String, Number> campaign(@Nullable String name) {
    Map<String, Number> row =
        ads(events.stream().filter(event -> Objects.equals(name, event.text("campaign"))).toList());
    List<Conversion> won =
        conversions.stream()
            .filter(
                one -> one.origin().trigger != null && Objects.equals(name, triggerCampaign(one)))
            .toList();
    row.put("revenue", Money.sum(won, Conversion::revenue));
    Map.of("click", "click", "view", "impression")
        .forEach(
            (prefix, kind) -> {
              List<Conversion> ofKind =
                  won.stream()
                      .filter(one -> requireNonNull(one.origin().trigger).is(kind))
                      .toList();
              row.put(
                  prefix + "_conversions",
                  ofKind.stream().filter(one -> !one.isAfterSale()).count());
              row.put(prefix + "_revenue", Money.sum(ofKind, Conversion::revenue));
            });
    return row;
  }

  private Map<String, Number> product(@Nullable String name) {
    List<Event> own = events.stream().filter(event -> event.products.contains(name)).toList();
    Predicate<Line> isOwn = line -> Objects.equals(name, line.product());
    List<Line> lines =
        conversions.stream().flatMap(one -> one.lines().stream()).filter(isOwn).toList();
    Map<String, Number> row = ads(own);
    row.put("views", own.stream().filter(event -> event.is("product_view")).count());
    row.put(
        "conversions",
        conversions.stream()
            .filter(one -> one.isOrder() && one.lines().stream().anyMatch(isOwn))
            .count());
    row.put("units", Money.sum(lines, Line::quantity));
    row.put("revenue", Money.sum(lines, Line::revenue));
    return row;
  }

  private static Map<String, Number> ads(List<Event> own) {
    Map<String, Number> row = new LinkedHashMap<>();
    row.put("impressions", own.stream().filter(event -> event.is("impression")).count());
    row.put("clicks", own.stream().filter(event -> event.is("click")).count());
    row.put("cost", Money.sum(own, event -> (BigDecimal) event.content.get("cost")));
    return row;
  }

  /** A row of nothing but zeros is left out. */
  private static List<Map<String, Object>> rows(
      String key,
      Set<@Nullable String> names,
      Function<@Nullable String, Map<String, Number>> figures) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (String name : names) {
      Map<String, Number> own = figures.apply(name);
      if (own.values().stream().anyMatch(value -> value.doubleValue() != 0)) {
        Map<String, Object> row = new LinkedHashMap<>(own);
        row.put(key, name);
        rows.add(row);
      }
    }
    return rows;
  }
}
