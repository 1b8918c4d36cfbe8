package dev.footfall.testing.internal.oracle;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays journeys out as the tables whose rows belong to one visitor. Ids are serial numbers. */
final class VisitorTables {
  private final Settings settings;
  private final List<Map<String, Object>> events = new ArrayList<>();
  private final List<Map<String, Object>> sessions = new ArrayList<>();
  private final List<Map<String, Object>> identities = new ArrayList<>();
  private final List<Map<String, Object>> touches = new ArrayList<>();
  private final List<Map<String, Object>> conversions = new ArrayList<>();
  private final List<Map<String, Object>> items = new ArrayList<>();
  private final List<Map<String, Object>> attribution = new ArrayList<>();

  VisitorTables(Settings settings) {
    this.settings = settings;
  }

  Map<String, List<Map<String, Object>>> of(List<Journey> journeys) {
    for (Journey journey : journeys) {
      // Sessions go in last, because the ids of the others count on from the table's size.
      journey.events.forEach(event -> addEvent(journey, event));
      journey.logins.changes.forEach(this::addIdentity);
      journey.touches.forEach(event -> addTouch(journey, event));
      journey.conversions.forEach(conversion -> addConversion(journey, conversion));
      journey.sessions.forEach(session -> addSession(journey, session));
    }
    Map<String, List<Map<String, Object>>> tables = new LinkedHashMap<>();
    tables.put("events", events);
    tables.put("sessions", sessions);
    tables.put("touches", touches);
    tables.put("identities", identities);
    tables.put("conversions", conversions);
    tables.put("items", items);
    tables.put("attribution", attribution);
    return tables;
  }

  private void addEvent(Journey journey, Event event) {
    Map<String, Object> row = addRow(events, event);
    row.put("event_time", event.time);
    row.put("local_time", event.localTime);
    row.putAll(event.content);
    row.put("event_key", id(events.size()));
    row.put("session_id", sessionId(journey, event));
    keep(row, List.of(event));
  }

  private void addTouch(Journey journey, Event event) {
    Map<String, Object> row = addRow(touches, event);
    row.put("session_id", sessionId(journey, event));
    row.put("event_time", event.time);
    row.put("user_id", journey.logins.latestUserAt(event));
    event.touch.addTo(row);
  }

  private void addIdentity(Event login) {
    if (login.visitor() != null) {
      Map<String, Object> row = addRow(identities, login);
      row.put("user_id", login.user());
      row.put("event_time", login.time);
    }
  }

  private void addSession(Journey journey, List<Event> session) {
    Event first = session.get(0);
    Event last = session.get(session.size() - 1);
    List<String> pages = pages(session);
    double seconds = ChronoUnit.MICROS.between(first.time, last.time) / 1e6;
    long pageViews = session.stream().filter(event -> event.isPageView).count();
    List<Conversion> bought =
        journey.conversions.stream()
            .filter(one -> Objects.equals(journey.sessionOf(one.first), journey.sessionOf(first)))
            .toList();
    String id = id(sessions.size());
    Map<String, Object> row = addRow(sessions, first);
    row.put("session_id", id);
    if (settings.keepsSourceSessions()) {
      row.put("source_session_id", first.text("source_session_id"));
    }
    row.put("person_id", journey.personOf(session));
    row.put("start_time", first.time);
    row.put("local_start_time", first.localTime);
    row.put("end_time", last.time);
    row.put("duration_seconds", seconds);
    row.put("events", (long) session.size());
    row.put("page_views", pageViews);
    row.put("is_engaged", seconds >= 10 || pageViews >= 2 || !bought.isEmpty());
    row.put("is_bounce", Totals.isBounce(session));
    row.put("entry_page", pages.isEmpty() ? null : pages.get(0));
    row.put("exit_page", pages.isEmpty() ? null : pages.get(pages.size() - 1));
    Journey.entryOf(session).addTo(row);
    row.put("orders", bought.stream().filter(Conversion::isOrder).count());
    row.put("revenue", Money.sum(bought, Conversion::revenue));
    for (String metric : settings.metrics()) {
      row.put(metric, Money.sum(session, event -> event.metrics.get(metric)));
    }
    keep(row, session);
  }

  private List<String> pages(List<Event> session) {
    Stream<Event> ordered = session.stream();
    if (settings.keepsSourceSessions()) {
      ordered = ordered.sorted(Comparator.comparing(event -> event.adobeNumber("visit_page_num")));
    }
    return ordered
        .map(event -> event.text(event.text("page_name") == null ? "page_url" : "page_name"))
        .filter(Objects::nonNull)
        .toList();
  }

  private void addConversion(Journey journey, Conversion conversion) {
    Event first = conversion.first;
    Event trigger = conversion.origin().trigger;
    String id = id(conversions.size());
    Map<String, Object> row = addRow(conversions, first);
    row.put("conversion_id", id);
    row.put("session_id", sessionId(journey, first));
    row.put("event_time", first.time);
    row.put("order_id", conversion.goal == null ? first.text("order_id") : null);
    row.put("revenue", conversion.revenue());
    row.put("currency", first.text("currency"));
    row.put("is_refund", conversion.isRefund());
    row.put("is_amendment", conversion.amended != null);
    row.put("person_id", conversion.person());
    conversion.lastTouch().addTo(row);
    row.put("trigger", trigger == null ? null : trigger.is("click") ? "click" : "view");
    row.put("trigger_campaign", trigger == null ? null : trigger.text("campaign"));
    if (settings.goal() != null) {
      row.put("goal", conversion.goal);
    }
    keep(row, List.of(first));
    for (Line line : conversion.lines().stream().filter(Line::isItem).toList()) {
      Map<String, Object> item = addRow(items, first);
      item.put("conversion_id", id);
      item.put("product_id", line.product());
      item.put("quantity", line.quantity());
      item.put("revenue", line.revenue());
    }
    addShares(conversion, id, conversion.origin().touches);
  }

  private void addShares(Conversion conversion, String id, List<Event> path) {
    for (String model : settings.models()) {
      for (Map.Entry<Touch, Double> credit : Models.weights(model, path, settings).entrySet()) {
        Map<String, Object> share = addRow(attribution, conversion.first);
        share.put("conversion_id", id);
        share.put("person_id", conversion.person());
        share.put("model", model);
        credit.getKey().addTo(share);
        share.put("weight", conversion.isAfterSale() ? 0 : credit.getValue());
        share.put("revenue", credit.getValue() * conversion.revenue().doubleValue());
      }
    }
  }

  private void keep(Map<String, Object> row, List<Event> from) {
    for (String column : settings.keep()) {
      row.put(
          row.containsKey(column) ? "source_" + column : column,
          from.stream()
              .map(event -> event.kept.get(column))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null));
    }
  }

  private @Nullable String sessionId(Journey journey, Event event) {
    Integer number = journey.sessionOf(event);
    return number == null ? null : id(sessions.size() + number);
  }

  private static String id(int serial) {
    return "%032x".formatted(serial);
  }

  private static Map<String, Object> addRow(List<Map<String, Object>> table, Event event) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("account", event.account());
    row.put("date", event.localTime.toLocalDate());
    row.put("visitor_id", event.visitor());
    table.add(row);
    return row;
  }
}
