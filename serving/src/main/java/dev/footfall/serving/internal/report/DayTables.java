package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.table.internal.Table;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.StringUtils;

/** Reads what the page adds up by day. Each result has a table for every shown account. */
record DayTables(Rows rows, Accounts accounts) {
  private static final int HOURS = 24;
  private static final String NO_NAME = "(not set)";
  private static final String NO_TOUCH = "(no touch)";
  private static final List<String> CREDIT =
      List.of("model", "campaign", "channel", "weight", "revenue");

  /** Visitors, sessions, bounces, page views, orders and revenue. */
  Map<String, DayTable> daily() throws IOException {
    return read(
        Table.DAILY,
        List.of("visitors", "sessions", "bounces", "page_views", "orders", "revenue"),
        account -> new DayTable(List.of(), 6),
        (row, table) ->
            table.add(
                row.day(),
                "",
                0,
                row.count(0),
                row.count(1),
                row.count(2),
                row.count(3),
                row.count(4),
                row.money(5)));
  }

  /** The events in each hour. */
  Map<String, DayTable> hourly() throws IOException {
    return read(
        Table.HOURLY,
        List.of("hour", "events"),
        account -> new DayTable(List.of(), HOURS),
        (row, table) -> table.add(row.day(), "", (int) row.count(0), row.count(1)));
  }

  /** Sessions and bounces. */
  Map<String, DayTable> entryPages() throws IOException {
    List<String> columns = List.of("entry_page", "is_bounce");
    Leaders leaders = leaders(Table.SESSIONS, columns, DayTables::entryPage, row -> 1);
    return read(
        Table.SESSIONS,
        columns,
        account -> new DayTable(leaders.of(account, accounts.namesWithin(15_000, 50)), 2),
        (row, table) -> table.add(row.day(), entryPage(row), 0, 1, row.count(1)));
  }

  /** Click ids would make a page of every arrival, so an address loses its query. */
  private static String entryPage(Rows.Row row) {
    String page = requireNonNullElse(row.text(0), NO_NAME);
    return page.contains("://")
        ? StringUtils.substringBefore(StringUtils.substringBefore(page, '#'), '?')
        : page;
  }

  /** The conversions under each model, and then the revenue. */
  Map<String, DayTable> credit(JourneyRules.Grouping by, List<String> models) throws IOException {
    Function<Rows.Row, String> name =
        row ->
            row.text(1) == null && row.text(2) == null
                ? NO_TOUCH
                : requireNonNullElse(
                    row.text(by == JourneyRules.Grouping.CAMPAIGN ? 1 : 2), NO_NAME);
    Leaders leaders =
        leaders(
            Table.ATTRIBUTION,
            CREDIT,
            name,
            row -> Math.round(100 * (row.real(3) + Math.abs(row.real(4)))));
    return read(
        Table.ATTRIBUTION,
        CREDIT,
        account ->
            new DayTable(leaders.of(account, accounts.namesWithin(4_000, 30)), 2 * models.size()),
        (row, table) -> {
          int model = models.indexOf(row.text(0));
          table.add(row.day(), name.apply(row), model, row.real(3));
          table.add(row.day(), name.apply(row), models.size() + model, row.real(4));
        });
  }

  /**
   * Cost, impressions, clicks, triggered conversions and their revenue, and the revenue that a
   * model credits.
   */
  Map<String, DayTable> campaigns(String model) throws IOException {
    List<String> columns =
        List.of(
            "campaign",
            "cost",
            "impressions",
            "clicks",
            "click_conversions",
            "view_conversions",
            "revenue");
    Function<Rows.Row, String> name = row -> requireNonNullElse(row.text(0), NO_NAME);
    // With no cost, the ads decide.
    Leaders leaders =
        leaders(
            Table.CAMPAIGNS,
            columns,
            name,
            row -> Math.round(1e4 * row.money(1) + row.count(2) + row.count(3)));
    Map<String, DayTable> tables =
        read(
            Table.CAMPAIGNS,
            columns,
            account -> new DayTable(leaders.of(account, accounts.namesWithin(10_000, 50)), 6),
            (row, table) ->
                table.add(
                    row.day(),
                    name.apply(row),
                    0,
                    row.money(1),
                    row.count(2),
                    row.count(3),
                    row.count(4) + row.count(5),
                    row.money(6)));
    fill(
        tables,
        Table.ATTRIBUTION,
        CREDIT,
        (row, table) -> {
          String campaign = row.text(1);
          if (campaign != null && table.lists(campaign) && model.equals(row.text(0))) {
            table.add(row.day(), campaign, 5, row.real(4));
          }
        });
    return tables;
  }

  /** The currency of each account that names one. */
  Map<String, String> currencies() throws IOException {
    Map<String, String> currencies = new HashMap<>();
    rows.forEach(
        Table.CONVERSIONS,
        List.of("currency"),
        row -> currencies.computeIfAbsent(row.account(), absent -> row.text(0)));
    return currencies;
  }

  private Leaders leaders(
      Table table,
      List<String> columns,
      Function<Rows.Row, String> name,
      ToLongFunction<Rows.Row> weight)
      throws IOException {
    Leaders leaders = new Leaders();
    rows.forEach(
        table,
        columns,
        row -> {
          if (accounts.cover(row)) {
            leaders.add(row.account(), name.apply(row), weight.applyAsLong(row));
          }
        });
    return leaders;
  }

  private Map<String, DayTable> read(
      Table table,
      List<String> columns,
      Function<String, DayTable> start,
      BiConsumer<Rows.Row, DayTable> add)
      throws IOException {
    Map<String, DayTable> tables = Maps.toMap(accounts.spans().keySet(), start::apply);
    fill(tables, table, columns, add);
    return tables;
  }

  private void fill(
      Map<String, DayTable> tables,
      Table table,
      List<String> columns,
      BiConsumer<Rows.Row, DayTable> add)
      throws IOException {
    rows.forEach(
        table,
        columns,
        row -> {
          if (accounts.cover(row)) {
            add.accept(row, requireNonNull(tables.get(row.account())));
          }
        });
  }
}
