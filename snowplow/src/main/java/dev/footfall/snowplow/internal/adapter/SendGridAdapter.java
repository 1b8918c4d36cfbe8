package dev.footfall.snowplow.internal.adapter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Timestamps;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** SendGrid's event webhook: an array of things that happened to e-mails. */
final class SendGridAdapter implements Adapter {
  private static final List<String> EVENTS =
      List.of(
          "processed",
          "dropped",
          "delivered",
          "deferred",
          "bounce",
          "open",
          "click",
          "spamreport",
          "unsubscribe",
          "group_unsubscribe",
          "group_resubscribe");
  private static final Set<String> FROM_QUERY =
      Set.of("p", "nuid", "aid", "cv", "eid", "ttm", "url");
  private static final long LAST_SECOND = 253_402_300_799L;

  @Override
  public void adapt(CollectorPayload request, Events events) throws Refusal {
    JsonNode items = Adapter.jsonBody(request);
    if (!items.isArray() || items.isEmpty()) {
      throw Refusal.expected("body", request.body(), "must be an array with at least one event");
    }
    Map<String, String> shared = Adapter.query(request);
    shared.keySet().retainAll(FROM_QUERY);
    shared.putIfAbsent("p", "srv");
    shared.put("e", "ue");
    shared.put("tv", "com.sendgrid-v3");
    for (JsonNode item : lastOfEachId(items)) {
      String event = item.path("event").asText("");
      if (EVENTS.contains(event)) {
        Map<String, String> parameters = new LinkedHashMap<>(shared);
        parameters.put("ue_pr", Envelopes.wrapUnstructEvent(entity(event, (ObjectNode) item)));
        events.add(parameters);
      } else {
        events.refuse(
            Jsons.array().add(item),
            Refusal.expected(
                "event",
                Strings.emptyToNull(event),
                "must be one of " + String.join(", ", EVENTS)));
      }
    }
  }

  /** SendGrid may repeat an event. Items with no id are all kept. */
  private static Collection<JsonNode> lastOfEachId(JsonNode items) {
    Map<Object, JsonNode> kept = new LinkedHashMap<>();
    for (JsonNode item : items) {
      kept.put(
          item.hasNonNull("sg_event_id") ? item.get("sg_event_id").toString() : new Object(), item);
    }
    return kept.values();
  }

  private static Entity entity(String event, ObjectNode item) {
    item.remove("event");
    Long seconds = Longs.tryParse(item.path("timestamp").asText(""));
    if (seconds != null && seconds >= 0 && seconds <= LAST_SECOND) {
      item.put("timestamp", Timestamps.iso(seconds * 1000));
    }
    return new Entity(SchemaKey.of("com.sendgrid", event, "3-0-0"), item);
  }
}
