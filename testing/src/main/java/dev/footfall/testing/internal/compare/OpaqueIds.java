package dev.footfall.testing.internal.compare;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Replaces ids, whose values the oracle cannot know, with descriptions of the rows they name.
 * Tables then compare equal only if their ids join up in the same way.
 */
final class OpaqueIds {
  private static final Pattern ID = Pattern.compile("[0-9a-f]{32}");

  private record Owner(String table, String id, List<String> describedBy) {}

  private static final List<Owner> OWNERS =
      List.of(
          new Owner("events", "event_key", List.of()),
          new Owner("sessions", "session_id", List.of("visitor_id", "start_time", "end_time")),
          new Owner(
              "conversions",
              "conversion_id",
              List.of("visitor_id", "event_time", "order_id", "revenue")));

  private final Map<String, Map<Object, String>> descriptions = new HashMap<>();

  /** Adds to {@code problems} where an id is malformed or not unique. */
  OpaqueIds(Map<String, List<Map<String, Object>>> tables, List<String> problems) {
    for (Owner owner : OWNERS) {
      List<Map<String, Object>> rows = tables.get(owner.table());
      if (rows == null) {
        continue;
      }
      Map<Object, String> byId = new HashMap<>();
      String problem = null;
      for (Map<String, Object> row : rows) {
        String id = String.valueOf(row.get(owner.id()));
        String description =
            owner.describedBy().stream()
                .map(column -> String.valueOf(row.get(column)))
                .collect(Collectors.joining(" ", "<", ">"));
        if (byId.put(id, description) != null) {
          problem = id + " is not unique";
        } else if (!ID.matcher(id).matches()) {
          problem = id + " is not 32 hex digits";
        }
      }
      if (problem != null) {
        problems.add(owner.table() + ": " + owner.id() + " " + problem);
      }
      descriptions.put(owner.id(), byId);
    }
  }

  List<Map<String, Object>> describe(List<Map<String, Object>> rows) {
    return rows.stream().map(this::describe).toList();
  }

  private Map<String, Object> describe(Map<String, Object> row) {
    Map<String, Object> described = new LinkedHashMap<>(row);
    for (Owner owner : OWNERS) {
      Map<Object, String> byId = descriptions.get(owner.id());
      described.computeIfPresent(
          owner.id(),
          (column, id) ->
              byId == null ? "<an id>" : byId.getOrDefault(id, id + ", not in " + owner.table()));
    }
    return described;
  }
}
