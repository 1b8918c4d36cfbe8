package dev.footfall.totals.internal;

import dev.footfall.event.internal.Decimals;
import dev.footfall.mark.internal.Mark;
import dev.footfall.table.TableBuilder;
import dev.footfall.table.TableDefinition;
import dev.footfall.touch.ChannelGroups;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The tables that have rows for each day, and none for a visitor. {@code forget} takes an erased
 * visitor's share out of them.
 */
public final class TotalTables {
  private TotalTables() {}

  private record Row<V>(SummedDay day, V value) {
    DayTotals totals() {
      return day.totals();
    }
  }

  /** Takes the names of the metrics' columns. */
  public static TableDefinition daily(List<String> metrics) {
    TableBuilder<Row<DayTotals>> table =
        of("daily", (DayTotals day) -> sum(day.events) > 0 ? List.of(day) : List.<DayTotals>of())
            .count("events", row -> sum(row.totals().events))
            .count("page_views", row -> sum(row.totals().pageViews))
            .count("visitors", row -> row.totals().marks(Mark.Kind.VISITOR))
            .count("sessions", row -> row.totals().marks(Mark.Kind.SESSION))
            .count("active_sessions", row -> row.totals().marks(Mark.Kind.ACTIVE_SESSION))
            .count("bounces", row -> row.totals().marks(Mark.Kind.BOUNCE))
            .count("orders", row -> sum(row.totals().orders))
            .decimal("units", row -> row.totals().units)
            .decimal(
                "revenue",
                row -> Stream.of(row.totals().revenue).reduce(Decimals.ZERO, BigDecimal::add));
    for (int i = 0; i < metrics.size(); i++) {
      int metric = i;
      table.decimal(metrics.get(i), row -> row.totals().metrics.get(metric));
    }
    return table.build();
  }

  public static TableDefinition hourly() {
    return of(
            "hourly",
            day ->
                IntStream.range(0, DayTotals.HOURS)
                    .filter(hour -> day.events[hour] > 0)
                    .boxed()
                    .toList())
        .integer("hour", Row::value)
        .count("events", row -> row.totals().events[row.value()])
        .count("page_views", row -> row.totals().pageViews[row.value()])
        .count("orders", row -> row.totals().orders[row.value()])
        .decimal("revenue", row -> row.totals().revenue[row.value()])
        .build();
  }

  public static TableDefinition channels(ChannelGroups groups) {
    return of("channels", day -> day.channels.rows(groups))
        .text("channel_group", row -> row.value().group())
        .text("source", row -> row.value().source())
        .text("campaign", row -> row.value().campaign())
        .count("sessions", row -> row.value().sessions())
        .decimal("cost", row -> row.value().cost())
        .count("orders", row -> row.value().orders())
        .decimal("revenue", row -> row.value().revenue())
        .build();
  }

  public static TableDefinition campaigns() {
    return breakdown(
        of("campaigns", day -> day.ads.campaigns.rows()),
        "campaign",
        List.of(
            Measure.IMPRESSIONS,
            Measure.CLICKS,
            Measure.COST,
            Measure.CLICK_CONVERSIONS,
            Measure.VIEW_CONVERSIONS,
            Measure.REVENUE,
            Measure.CLICK_REVENUE,
            Measure.VIEW_REVENUE));
  }

  public static TableDefinition productStats() {
    return breakdown(
        of("product_stats", day -> day.ads.products.rows()),
        "product_id",
        List.of(
            Measure.VIEWS,
            Measure.IMPRESSIONS,
            Measure.CLICKS,
            Measure.COST,
            Measure.CONVERSIONS,
            Measure.UNITS,
            Measure.REVENUE));
  }

  public static TableDefinition uniques() {
    return of("uniques", day -> new TreeMap<>(day.sketches).entrySet())
        .text("segment", row -> row.value().getKey())
        .bytes("sketch", row -> row.value().getValue().toBytes())
        .bytes("theta", row -> row.value().getValue().thetaBytes())
        .build();
  }

  private static TableDefinition breakdown(
      TableBuilder<Row<Breakdown.Row>> table, String key, List<Measure> measures) {
    table.text(key, row -> row.value().name());
    for (Measure measure : measures) {
      if (measure.isDecimal()) {
        table.decimal(
            measure.column(), row -> BigDecimal.valueOf(row.value().of(measure), Decimals.SCALE));
      } else {
        table.count(measure.column(), row -> row.value().of(measure));
      }
    }
    return table.build();
  }

  /** Begins a table with a row for each of some values of a day. */
  private static <V> TableBuilder<Row<V>> of(
      String name, Function<DayTotals, Collection<V>> values) {
    return TableDefinition.ofEach(
            name,
            SummedDay.OUTLET,
            (SummedDay day) ->
                values.apply(day.totals()).stream().map(value -> new Row<>(day, value)).toList())
        .holdsNoVisitorData()
        .onEpochDay(row -> row.day().day())
        .account(row -> row.day().account());
  }

  private static long sum(long[] hours) {
    return Arrays.stream(hours).sum();
  }
}
