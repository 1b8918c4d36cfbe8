package dev.footfall.snowplow.internal.adapter;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import java.util.List;
import java.util.Map;

/** Any service's webhook. The query names the schema, or else the body is self-describing. */
final class IgluAdapter implements Adapter {
  @Override
  public void adapt(CollectorPayload request, Events events) throws Refusal {
    String named = Adapter.query(request).get("schema");
    boolean hasBody = !Strings.isNullOrEmpty(request.body());
    boolean isForm = hasBody && Adapter.isOfType(request, FORM);
    Map<String, String> shared = Webhook.shared(request, isForm ? "srv" : "app");
    if (named == null && hasBody) {
      events.add(Webhook.event(shared, Entity.of(Adapter.jsonBody(request))));
      return;
    }
    SchemaKey schema = named == null ? null : SchemaKey.parse(named);
    if (schema == null) {
      throw Refusal.expected(
          "schema", named, "must be a key such as iglu:com.example/name/jsonschema/1-0-0");
    }
    Iterable<JsonNode> items;
    if (!hasBody) {
      items = List.of(Items.ofQuery(request).remove(List.of("schema")));
    } else if (isForm) {
      items = List.of(Items.of(Adapter.formBody(request)));
    } else {
      JsonNode body = Adapter.jsonBody(request);
      if (body.isEmpty()) {
        throw Refusal.expected(
            "body", request.body(), "must be an object or an array, and not empty");
      }
      items = body.isArray() ? body : List.of(body);
    }
    items.forEach(item -> events.add(Webhook.event(shared, new Entity(schema, item))));
  }
}
