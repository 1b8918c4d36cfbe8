package dev.footfall.snowplow.internal.iglu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Jsons;
import org.jspecify.annotations.Nullable;

/** Self-describing JSON. Its data must not be changed, as entities are shared between events. */
public final class Entity {
  private final SchemaKey schema;
  private final JsonNode data;
  private @Nullable String json;

  public Entity(SchemaKey schema, JsonNode data) {
    this.schema = schema;
    this.data = data;
  }

  /** Reads an object that has {@code schema} and {@code data}. */
  public static Entity of(JsonNode json) throws Refusal {
    if (!json.path("schema").isTextual()) {
      throw notIglu(json, "INVALID_SCHEMA");
    } else if (!json.has("data")) {
      throw notIglu(json, "INVALID_DATA_PAYLOAD");
    }
    String uri = json.get("schema").textValue();
    SchemaKey key = SchemaKey.parse(uri);
    if (key == null) {
      throw notIglu(
          json, uri.matches(SchemaKey.NAMES + ".*") ? "INVALID_SCHEMAVER" : "INVALID_IGLUURI");
    }
    return new Entity(key, json.get("data"));
  }

  private static Refusal notIglu(JsonNode json, String error) {
    return new Refusal(Jsons.object().<ObjectNode>set("json", json).put("error", error));
  }

  public SchemaKey schema() {
    return schema;
  }

  public JsonNode data() {
    return data;
  }

  public ObjectNode tree() {
    return Jsons.object().put("schema", schema.uri()).set("data", data);
  }

  /** As compact text. */
  public String json() {
    String text = json;
    if (text == null) {
      text = "{\"schema\":\"" + schema.uri() + "\",\"data\":" + Jsons.write(data) + "}";
      json = text;
    }
    return text;
  }
}
