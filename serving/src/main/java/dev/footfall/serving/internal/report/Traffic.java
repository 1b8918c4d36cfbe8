package dev.footfall.serving.internal.report;

import dev.footfall.serving.internal.files.Row;
import java.util.List;
import java.util.stream.IntStream;

/** An account's totals for each day and each hour. */
final class Traffic {
  static final List<String> DAILY_COLUMNS =
      List.of("visitors", "sessions", "bounces", "page_views", "orders", "revenue");
  static final List<String> HOURLY_COLUMNS = List.of("hour", "events");

  private static final int HOURS = 24;

  final DayTable daily =
      new DayTable("visitors", "sessions", "bounces", "page_views", "orders", "revenue", "cost");
  final DayTable hourly =
      new DayTable(IntStream.range(0, HOURS).mapToObj(Integer::toString).toList());

  void addDay(int day, Row row) {
    daily.add(
        day,
        "",
        "visitors",
        row.count("visitors"),
        row.count("sessions"),
        row.count("bounces"),
        row.count("page_views"),
        row.count("orders"),
        row.money("revenue"));
  }

  void addHour(int day, Row row) {
    hourly.add(day, "", Integer.toString((int) row.count("hour")), row.count("events"));
  }

  void addCost(int day, double cost) {
    daily.add(day, "", "cost", cost);
  }
}
