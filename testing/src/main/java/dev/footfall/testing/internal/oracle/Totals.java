package dev.footfall.testing.internal.oracle;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/** Counts journeys up by day and by hour. */
final class Totals {
  private static final int WHOLE_DAY = -1;

  private record Period(String account, LocalDate date, int hour) {}

  /** What happened in a period. */
  private static final class Contents {
    final List<Event> events = new ArrayList<>();
    final List<Conversion> conversions = new ArrayList<>();
    final List<List<Event>> sessionsBegun = new ArrayList<>();
    final ChannelDay channels = new ChannelDay();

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
    List<Map<String, Object>> campaigns = new ArrayList<>();
    List<Map<String, Object>> products = new ArrayList<>();
    List<Map<String, Object>> channels = new ArrayList<>();
    totals.periods.forEach(
        (period, contents) -> {
          if (period.hour() == WHOLE_DAY) {
            daily.add(dailyRow(period, contents, settings));
            uniques.addAll(segments(period, contents));
            Breakdowns day = new Breakdowns(contents.events, contents.conversions);
            campaigns.addAll(dated(day.campaigns(), period));
            products.addAll(dated(day.products(), period));
            channels.addAll(dated(contents.channels.rows(), period));
          } else {
            Map<String, Object> row = sharedColumns(period, contents);
            row.put("hour", period.hour());
            hourly.add(row);
          }
        });
    return new TreeMap<>(
        Map.of(
            "daily",
            daily,
            "hourly",
            hourly,
            "campaigns",
            campaigns,
            "channels",
            channels,
            "product_stats",
            products,
            "uniques",
            uniques));
  }

  static boolean isBounce(List<Event> session) {
    return session.stream().filter(event -> !event.is("ping")).count() == 1;
  }

  private void add(Journey journey) {
    for (Event event : journey.events) {
      dayOf(event).events.add(event);
      hourOf(event).events.add(event);
      dayOf(event).channels.addCostOf(event);
    }
    for (Conversion conversion : journey.conversions) {
      dayOf(conversion.first).conversions.add(conversion);
      hourOf(conversion.first).conversions.add(conversion);
      if (conversion.goal == null) {
        dayOf(conversion.first).channels.addSale(conversion, conversion.lastTouch());
      }
    }
    for (List<Event> session : journey.sessions) {
      dayOf(session.get(0)).sessionsBegun.add(session);
      dayOf(session.get(0)).channels.addSession(Journey.entryOf(session));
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
    row.put("visitors", contents.visitors(event -> !event.isAd()));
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
    Map<String, Set<String>> sets = new LinkedHashMap<>();
    for (Event event : contents.events) {
      see(
          event.isAd() ? requireNonNull(event.text("kind")) : "site",
          event.text("campaign"),
          event,
          sets);
    }
    for (Conversion one : contents.conversions) {
      if (!one.isAfterSale()) {
        see("conversion", Breakdowns.triggerCampaign(one), one.first, sets);
      }
    }
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Map.Entry<String, Set<String>> set : sets.entrySet()) {
      Map<String, Object> row = newRow(day);
      row.put("segment", set.getKey());
      row.put("visitors", (long) set.getValue().size());
      rows.add(row);
    }
    return rows;
  }

  private static void see(
      String segment, @Nullable String campaign, Event event, Map<String, Set<String>> sets) {
    if (event.visitor() != null) {
      sets.computeIfAbsent(segment, name -> new HashSet<>()).add(event.visitor());
      if (campaign != null) {
        see(segment + "(\"" + campaign.replaceAll("[\"\\\\]", "\\\\$0") + "\")", null, event, sets);
      }
    }
  }

  private static List<Map<String, Object>> dated(List<Map<String, Object>> rows, Period day) {
    rows.forEach(row -> row.putAll(newRow(day)));
    return rows;
  }

  private static long distinctVisitors(Stream<Event> events) {
    return events.map(Event::visitor).filter(Objects::nonNull).distinct().count();
  }

  private static Map<String, Object> newRow(Period period) {
    return new LinkedHashMap<>(Map.of("account", period.account(), "date", period.date()));
  }
}
