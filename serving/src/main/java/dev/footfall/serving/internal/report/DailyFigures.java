package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.files.Row;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.apache.commons.lang3.StringUtils;

/** Reads what the page adds up by day. Each result has a table for every shown account. */
record DailyFigures(Rows rows, Accounts accounts) {
  /** The column of {@link #campaigns} that {@link Credits} fills. */
  static final int CREDITED_REVENUE = 5;

  private static final int HOURS = 24;

  /** A table for each shown account. */
  record ByAccount(Map<String, DayTable> tables) {
    DayTable of(String account) {
      return requireNonNull(tables.get(account));
    }
  }

  /** Visitors, sessions, bounces, page views, orders and revenue. */
  ByAccount daily() throws IOException {
    ByAccount daily = create(account -> new DayTable(List.of(), 6));
    forEachShown(
        Table.DAILY,
        List.of("visitors", "sessions", "bounces", "page_views", "orders", "revenue"),
        (row, day) ->
            daily
                .of(row.account())
                .add(
                    day,
                    "",
                    0,
                    row.count("visitors"),
                    row.count("sessions"),
                    row.count("bounces"),
                    row.count("page_views"),
                    row.count("orders"),
                    row.money("revenue")));
    return daily;
  }

  /** The events in each hour. */
  ByAccount hourly() throws IOException {
    ByAccount hourly = create(account -> new DayTable(List.of(), HOURS));
    forEachShown(
        Table.HOURLY,
        List.of("hour", "events"),
        (row, day) ->
            hourly.of(row.account()).add(day, "", (int) row.count("hour"), row.count("events")));
    return hourly;
  }

  /** Sessions and bounces. */
  ByAccount entryPages() throws IOException {
    Leaders leaders = new Leaders();
    forEachShown(
        Table.SESSIONS,
        List.of("entry_page"),
        (row, day) -> leaders.add(row.account(), entryPage(row), 1));
    ByAccount pages =
        create(account -> new DayTable(leaders.of(account, accounts.namesWithin(15_000, 50)), 2));
    forEachShown(
        Table.SESSIONS,
        List.of("entry_page", "is_bounce"),
        (row, day) ->
            pages.of(row.account()).add(day, entryPage(row), 0, 1, row.count("is_bounce")));
    return pages;
  }

  /** Click ids would make a page of every arrival, so an address loses its query. */
  private static String entryPage(Row row) {
    String page = nameIn(row, "entry_page");
    return page.contains("://")
        ? StringUtils.substringBefore(StringUtils.substringBefore(page, '#'), '?')
        : page;
  }

  /** Cost, impressions, clicks, triggered conversions, their revenue, and credited revenue. */
  ByAccount campaigns() throws IOException {
    List<String> columns =
        List.of(
            "campaign",
            "cost",
            "impressions",
            "clicks",
            "click_conversions",
            "view_conversions",
            "revenue");
    Leaders leaders = new Leaders();
    forEachShown(
        Table.CAMPAIGNS,
        columns,
        (row, day) -> {
          // With no cost, the ads decide.
          long weight =
              Math.round(1e4 * row.money("cost") + row.count("impressions") + row.count("clicks"));
          leaders.add(row.account(), nameIn(row, "campaign"), weight);
        });
    ByAccount campaigns =
        create(
            account ->
                new DayTable(
                    leaders.of(account, accounts.namesWithin(10_000, 50)), CREDITED_REVENUE + 1));
    forEachShown(
        Table.CAMPAIGNS,
        columns,
        (row, day) ->
            campaigns
                .of(row.account())
                .add(
                    day,
                    nameIn(row, "campaign"),
                    0,
                    row.money("cost"),
                    row.count("impressions"),
                    row.count("clicks"),
                    row.count("click_conversions") + row.count("view_conversions"),
                    row.money("revenue")));
    return campaigns;
  }

  /** The currency of each account that names one. */
  Map<String, String> currencies() throws IOException {
    Map<String, String> currencies = new HashMap<>();
    rows.forEach(
        Table.CONVERSIONS,
        List.of("currency"),
        (row, day) -> currencies.computeIfAbsent(row.account(), absent -> row.text("currency")));
    return currencies;
  }

  static String nameIn(Row row, String column) {
    return requireNonNullElse(row.text(column), JourneyRules.UNNAMED);
  }

  ByAccount create(Function<String, DayTable> start) {
    return new ByAccount(Maps.toMap(accounts.spans().keySet(), start::apply));
  }

  /** Shows the rows of the shown accounts and days. */
  void forEachShown(Table table, List<String> columns, ObjIntConsumer<Row> consumer)
      throws IOException {
    rows.forEach(
        table,
        columns,
        (row, day) -> {
          if (accounts.cover(row.account(), day)) {
            consumer.accept(row, day);
          }
        });
  }
}
