package dev.footfall.testing.internal.oracle;

import dev.footfall.testing.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tables and counts that a run over the rows must give. */
public record Answer(Map<String, List<Map<String, Object>>> tables, Map<String, Long> counts) {
  /** Columns of the event that the contract leaves open for Adobe hits. */
  private static final List<String> TABLE_ONLY =
      List.of("event_name", "user_id", "product_id", "unit_price", "cost", "currency");

  private static final List<String> AFTER_VERSION_1 =
      List.of("event_name", "source", "channel_group", "is_engaged", "is_amendment");

  public static Answer of(List<Row> rows, Settings settings) {
    Map<List<String>, List<Event>> byVisitor = new LinkedHashMap<>();
    long excluded = 0;
    for (Row row : rows) {
      boolean isHit = row.source() == Row.Source.ADOBE;
      Event event = isHit && AdobeEvents.isExcluded(row) ? null : read(row, settings);
      if (event == null || (!isHit && settings.excludesBots() && TableEvents.isRobots(event))) {
        excluded++;
      } else {
        byVisitor
            .computeIfAbsent(
                Arrays.asList(event.account(), event.visitor()), k -> new ArrayList<>())
            .add(event);
      }
    }
    List<Journey> journeys =
        byVisitor.values().stream().map(events -> new Journey(events, settings)).toList();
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
            0L));
  }

  private static Event read(Row row, Settings settings) {
    Event event =
        row.source() == Row.Source.ADOBE
            ? AdobeEvents.read(row, settings)
            : TableEvents.read(row, settings);
    if (settings.account() != null) {
      event.content.put("account", settings.account());
    }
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
