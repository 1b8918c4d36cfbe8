package dev.footfall.serving.internal.report;

import dev.footfall.options.internal.FlagValues;
import dev.footfall.serving.internal.query.Estimate;
import dev.footfall.serving.internal.store.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An account's part of the page.
 *
 * @param days those that a reader may choose among
 * @param eventDays all the folder's days with events, by which a period before is whole or not
 * @param periods the ranges for which it holds what cannot be added up by day
 */
record AccountData(
    String name,
    @Nullable String currency,
    String returnModel,
    String pathsBy,
    FunnelDays.Steps funnel,
    Span days,
    Span eventDays,
    List<Span.Preset> presets,
    Map<String, ListedTable> tables,
    List<Period> periods) {
  private static final int LONGEST_MONTH = 31;

  record Period(
      int from,
      int to,
      List<FunnelDays.Count> funnel,
      ListedTable credit,
      Map<String, Map<String, Estimate>> overlap) {}

  /** The days of an account that a report offers, and among them those that its events span. */
  record Extent(Span days, Span eventDays) {
    /** Among some days, of which at least one has events. */
    static Extent of(Accounts accounts, AccountFigures figures, Span wanted) {
      Span events = accounts.eventDays(figures.name, wanted).orElseThrow();
      Span days = accounts.withSpend(figures.name, events, figures.traffic.daily.days());
      Span always = accounts.eventDays(figures.name, Span.ALWAYS).orElseThrow();
      return new Extent(
          days.shared(wanted).orElseThrow(), always.shared(events).isPresent() ? always : events);
    }

    List<Span.Preset> presets() {
      return days.presets(eventDays.to());
    }
  }

  /** For a file: every day apart, and the presets prepared. */
  static AccountData ofEveryDay(AccountFigures figures, Extent extent, Snapshot snapshot)
      throws IOException {
    List<Span> prepared = extent.presets().stream().map(Span.Preset::span).distinct().toList();
    return of(figures, extent, extent.days(), ListedTable::byDay, prepared, snapshot);
  }

  /** For a server: one range. */
  static AccountData ofRange(AccountFigures figures, Extent extent, Span range, Snapshot snapshot)
      throws IOException {
    return of(figures, extent, range, ListedTable::summed, List.of(range), snapshot);
  }

  private static AccountData of(
      AccountFigures figures,
      Extent extent,
      Span span,
      BiFunction<DayTable, Span, ListedTable> list,
      List<Span> prepared,
      Snapshot snapshot)
      throws IOException {
    Map<String, ListedTable> tables = new TreeMap<>();
    tables.put("daily", ListedTable.byDay(figures.traffic.daily, span.withPeriodBefore()));
    tables.put("hourly", ListedTable.byDay(figures.traffic.hourly, span));
    figures.breakdowns().forEach((name, table) -> tables.put(name, list.apply(table, span)));
    // The cohort of the first week or month may be under a day before it.
    Span cohortDays = new Span(span.from() - LONGEST_MONTH, span.to());
    figures.cohorts.grids.forEach(
        (period, grid) ->
            tables.put("cohorts_" + FlagValues.label(period), ListedTable.byDay(grid, cohortDays)));
    List<Period> periods = new ArrayList<>();
    for (Span days : prepared) {
      periods.add(
          new Period(
              days.from(),
              days.to(),
              figures.funnel.count(days),
              figures.journeys.credit(days),
              Overlaps.of(snapshot, figures.name, days)));
    }
    return new AccountData(
        figures.name,
        figures.currency,
        figures.credits.returnModel,
        FlagValues.label(figures.credits.grouping()),
        figures.funnel.steps,
        extent.days(),
        extent.eventDays(),
        extent.presets(),
        tables,
        periods);
  }

  Stream<ListedTable> allTables() {
    return Stream.concat(tables.values().stream(), periods.stream().map(Period::credit));
  }
}
