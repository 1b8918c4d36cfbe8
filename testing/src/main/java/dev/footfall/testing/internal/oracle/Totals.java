package dev.footfall.testing.internal.oracle;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Counts journeys up by day and by hour. */
final class Totals {
  private static final int WHOLE_DAY = -1;

  private record Period(String account, LocalDate date, int hour) {}

  /** What happened in a period. */
  private static final class Contents {
    final List<Event> events = new ArrayList<>();
    final List<Conversion> conversions = new ArrayList<>();
    final List<List<Event>> sessionsBegun = new ArrayList<>();

    /** Each is known by its first event. */
    final Set<Event> activeSessions = new HashSet<>();

    long visitors(Predicate<Event> counted) {
      return distinctVisitors(events.stream().filter(counted));
    }
  }

  private final Map<Period, Contents> periods = new LinkedHashMap<>();

  private Totals() {}

  static Map<String, List<Map<String, Object>>> of(List<Journey> journeys, Settings settings) {
    Totals totals = new Totals();
    journeys.forEach(totals::add);
    List<Map<String, Object>> daily = new ArrayList<>();
    List<Map<String, Object>> hourly = new ArrayList<>();
    List<Map<String, Object>> uniques = new ArrayList<>();
    totals.periods.forEach(
        (period, contents) -> {
          if (period.hour() == WHOLE_DAY) {
            daily.add(dailyRow(period, contents, settings));
            uniques.addAll(segments(period, contents));
          } else {
            Map<String, Object> row = sharedColumns(period, contents);
            row.put("hour", period.hour());
            hourly.add(row);
          }
        });
    return new TreeMap<>(Map.of("daily", daily, "hourly", hourly, "uniques", uniques));
  }

  static boolean isBounce(List<Event> session) {
    return session.stream().filter(event -> !event.is("ping")).count() == 1;
  }

  private void add(Journey journey) {
    for (Event event : journey.events) {
      dayOf(event).events.add(event);
      hourOf(event).events.add(event);
    }
    for (Conversion conversion : journey.conversions) {
      dayOf(conversion.first).conversions.add(conversion);
      hourOf(conversion.first).conversions.add(conversion);
    }
    for (List<Event> session : journey.sessions) {
      dayOf(session.get(0)).sessionsBegun.add(session);
      session.forEach(event -> dayOf(event).activeSessions.add(session.get(0)));
    }
  }

  private Contents dayOf(Event event) {
    return period(event, WHOLE_DAY);
  }

  private Contents hourOf(Event event) {
    return period(event, event.localTime.getHour());
  }

  private Contents period(Event event, int hour) {
    return periods.computeIfAbsent(
        new Period(event.account(), event.localTime.toLocalDate(), hour), key -> new Contents());
  }

  private static Map<String, Object> sharedColumns(Period period, Contents contents) {
    Map<String, Object> row = newRow(period);
    row.put("events", (long) contents.events.size());
    row.put("page_views", contents.events.stream().filter(event -> event.isPageView).count());
    row.put("orders", contents.conversions.stream().filter(Conversion::isOrder).count());
    row.put("revenue", Money.sum(contents.conversions, Conversion::revenue));
    return row;
  }

  private static Map<String, Object> dailyRow(Period day, Contents contents, Settings settings) {
    Map<String, Object> row = sharedColumns(day, contents);
    row.put("visitors", contents.visitors(Event::isOnSite));
    row.put("sessions", (long) contents.sessionsBegun.size());
    row.put("active_sessions", (long) contents.activeSessions.size());
    row.put("bounces", contents.sessionsBegun.stream().filter(Totals::isBounce).count());
    row.put("units", Money.sum(contents.conversions, Conversion::units));
    for (String metric : settings.metrics()) {
      row.put(metric, Money.sum(contents.events, event -> event.metrics.get(metric)));
    }
    return row;
  }

  private static List<Map<String, Object>> segments(Period day, Contents contents) {
    Stream<Event> converted =
        contents.conversions.stream().filter(one -> !one.isRefund()).map(one -> one.first);
    Map<String, Long> sizes = new LinkedHashMap<>();
    sizes.put("site", contents.visitors(Event::isOnSite));
    sizes.put("impression", contents.visitors(event -> event.is("impression")));
    sizes.put("click", contents.visitors(event -> event.is("click")));
    sizes.put("conversion", distinctVisitors(converted));
    sizes.values().removeIf(size -> size == 0);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Map.Entry<String, Long> size : sizes.entrySet()) {
      Map<String, Object> row = newRow(day);
      row.put("segment", size.getKey());
      row.put("visitors", size.getValue());
      rows.add(row);
    }
    return rows;
  }

  private static long distinctVisitors(Stream<Event> events) {
    return events.map(Event::visitor).filter(Objects::nonNull).distinct().count();
  }

  private static Map<String, Object> newRow(Period period) {
    return new LinkedHashMap<>(Map.of("account", period.account(), "date", period.date()));
  }
}
