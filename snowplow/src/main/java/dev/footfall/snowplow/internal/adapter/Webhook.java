package dev.footfall.snowplow.internal.adapter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A service that reports what happened as items, each of which becomes a self-describing event.
 * {@link Webhooks} lists them.
 *
 * @param typeOf an item's type, as the service names it
 * @param schemas by type
 */
record Webhook(
    Body body, Function<ObjectNode, String> typeOf, Map<String, SchemaKey> schemas, Tidy tidy)
    implements Adapter {
  /** The tracker parameters that a webhook's address may set. */
  private static final Set<String> FROM_QUERY =
      Set.of("p", "nuid", "aid", "cv", "eid", "ttm", "url");

  /** Finds the item, or the array of them, in a request. */
  interface Reader {
    JsonNode read(CollectorPayload request) throws Refusal;
  }

  /** Makes an item fit its schema. It may change the item in place. */
  interface Tidy {
    JsonNode apply(ObjectNode item) throws Refusal;
  }

  /**
   * Where a request has its items.
   *
   * @param ofArray makes a body of a JSON array of items; null if a request brings only one
   */
  record Body(Reader reader, @Nullable UnaryOperator<String> ofArray) {
    static Body one(Reader reader) {
      return new Body(reader, null);
    }
  }

  @Override
  public void adapt(CollectorPayload request, Events events) throws Refusal {
    JsonNode items = body.reader().read(request);
    Map<String, String> shared = shared(request, "srv");
    UnaryOperator<String> ofArray = body.ofArray();
    if (ofArray == null) {
      events.add(event(shared, entity(items)));
      return;
    } else if (!items.isArray() || items.isEmpty()) {
      throw Refusal.expected("body", request.body(), "must have an array with at least one event");
    }
    for (JsonNode item : items) {
      try {
        events.add(event(shared, entity(item.deepCopy())));
      } catch (Refusal refusal) {
        events.refuse(ofArray.apply(Jsons.write(Jsons.array().add(item))), refusal);
      }
    }
  }

  /** The parameters that all of a request's events have. */
  static Map<String, String> shared(CollectorPayload request, String platform) throws Refusal {
    Map<String, String> shared = Adapter.query(request);
    shared.keySet().retainAll(FROM_QUERY);
    shared.putIfAbsent("p", platform);
    shared.put("tv", request.vendor() + "-" + request.version());
    return shared;
  }

  static Map<String, String> event(Map<String, String> shared, Entity entity) {
    Map<String, String> parameters = new LinkedHashMap<>(shared);
    parameters.put("e", "ue");
    parameters.put("ue_pr", Envelopes.wrapUnstructEvent(entity));
    return parameters;
  }

  private Entity entity(JsonNode item) throws Refusal {
    if (!(item instanceof ObjectNode object)) {
      throw Refusal.expected("body", Jsons.write(item), "must have an object for each event");
    }
    String type = typeOf.apply(object);
    SchemaKey schema = schemas.get(type);
    if (schema == null) {
      throw Refusal.expected(
          "event",
          Strings.emptyToNull(type),
          "must be one of " + String.join(", ", schemas.keySet()));
    }
    return new Entity(schema, tidy.apply(object));
  }
}
