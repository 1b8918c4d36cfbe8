package dev.footfall.testing.internal.oracle;

import dev.footfall.testing.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The tables and counts that a run over the rows must give. */
public record Answer(
    Map<String, List<Map<String, Object>>> tables,
    Map<String, Long> counts,
    Map<String, Map<String, BigDecimal>> figures) {
  /** Columns of the event that the contract leaves open for Adobe hits. */
  private static final List<String> TABLE_ONLY =
      List.of("event_name", "user_id", "product_id", "unit_price", "cost", "currency");

  private static final List<String> AFTER_VERSION_1 =
      List.of("event_name", "source", "channel_group", "is_engaged", "is_amendment", "person_id");

  public static Answer of(List<Row> rows, Settings settings) {
    Map<String, List<Event>> byAccount = new LinkedHashMap<>();
    long excluded = 0;
    for (Row row : rows) {
      boolean isHit = row.source() == Row.Source.ADOBE;
      Event event = isHit && AdobeEvents.isExcluded(row) ? null : read(row, settings);
      if (event == null || (!isHit && settings.excludesBots() && TableEvents.isRobots(event))) {
        excluded++;
      } else {
        byAccount.computeIfAbsent(event.account(), account -> new ArrayList<>()).add(event);
      }
    }
    List<Journey> journeys =
        byAccount.values().stream().flatMap(all -> journeysOf(all, settings).stream()).toList();

    Map<String, List<Map<String, Object>>> tables = new VisitorTables(settings).of(journeys);
    tables.putAll(Totals.of(journeys, settings));
    if (rows.stream().anyMatch(row -> row.source() == Row.Source.ADOBE)) {
      for (String table : List.of("events", "conversions")) {
        tables.getOrDefault(table, List.of()).forEach(row -> TABLE_ONLY.forEach(row::remove));
      }
    }
    if (settings.upgrade() != null) {
      tables.values().stream()
          .flatMap(List::stream)
          .forEach(row -> AFTER_VERSION_1.forEach(row::remove));
      tables
          .getOrDefault("conversions", List.of())
          .forEach(row -> row.keySet().removeAll(List.of("campaign", "channel")));
    }
    long read = rows.size();
    long kept = journeys.stream().mapToLong(journey -> journey.events.size()).sum();
    return new Answer(
        tables,
        Map.of(
            "read",
            read,
            "kept",
            kept,
            "excluded",
            excluded,
            "duplicates",
            read - excluded - kept,
            "sampled_out",
            0L,
            "rejected",
            0L),
        figuresOf(journeys));
  }

  private static List<Journey> journeysOf(List<Event> ofAnAccount, Settings settings) {
    List<Event> events =
        withoutDuplicates(ofAnAccount.stream().sorted(Event.ORDER).toList(), settings);
    Senders.settle(events, settings);
    Map<String, List<Event>> byDevice = new LinkedHashMap<>();
    events.forEach(one -> byDevice.computeIfAbsent(one.device(), id -> new ArrayList<>()).add(one));
    List<Journey> journeys =
        byDevice.values().stream().map(own -> new Journey(own, settings)).toList();
    if (settings.creditsPeople()) {
      Person.creditAll(journeys, settings);
    }
    return journeys;
  }

  private static List<Event> withoutDuplicates(List<Event> ordered, Settings settings) {
    List<Event> events = new ArrayList<>();
    Map<Map<String, ?>, Event> lastKept = new HashMap<>();
    for (Event event : ordered) {
      Event original = event.text("event_id") == null ? null : lastKept.get(event.content);
      if (original == null || !event.isWithin(settings.dedupWindow(), original)) {
        lastKept.put(event.content, event);
        events.add(event);
      }
    }
    return events;
  }

  /** The sums of money and of refunds that the manifest gives for each account. */
  private static Map<String, Map<String, BigDecimal>> figuresOf(List<Journey> journeys) {
    Map<String, Map<String, BigDecimal>> accounts = new TreeMap<>();
    for (Journey journey : journeys) {
      Map<String, BigDecimal> figures =
          accounts.computeIfAbsent(journey.events.get(0).account(), name -> new TreeMap<>());
      List<Conversion> all = journey.conversions;
      List<Event> sent = journey.events.stream().filter(event -> event.is("conversion")).toList();
      BigDecimal copied =
          Money.sum(
              Line.of(sent.stream().filter(row -> row.isCopy && !row.wasReload).toList()),
              Line::revenue);
      Map.of(
              "copied_revenue",
              copied,
              "reloaded_revenue",
              Money.sum(Line.of(sent), Line::revenue)
                  .subtract(copied)
                  .subtract(Money.sum(all, Conversion::revenue)),
              "refunds_without_order",
              Money.sum(all, one -> one.isRefund() && one.amended == null ? Money.ONE : null),
              "cross_device_revenue",
              Money.sum(all, one -> one.crossesDevices() ? one.revenue() : null))
          .forEach((name, amount) -> figures.merge(name, amount, BigDecimal::add));
    }
    return accounts;
  }

  private static Event read(Row row, Settings settings) {
    Event event =
        row.source() == Row.Source.ADOBE
            ? AdobeEvents.read(row, settings)
            : TableEvents.read(row, settings);
    if (settings.account() != null) {
      event.content.put("account", settings.account());
    }
    event.sender = event.visitor();
    event.hasOwnTouchesOnly |= settings.campaignFrom() != null || settings.channelFrom() != null;
    if (event.text("campaign") == null && event.text("channel") == null) {
      event.content.put("campaign", event.parameter("utm_campaign"));
      event.content.put("channel", event.parameter("utm_medium"));
    }
    if (event.text("source") == null) {
      event.content.put("source", event.parameter("utm_source"));
    }
    for (String column : List.of("campaign", "channel", "source")) {
      event.content.put(column, settings.inCase(event.text(column)));
    }
    return event;
  }
}
