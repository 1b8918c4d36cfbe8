package dev.footfall.snowplow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Resolver;
import dev.footfall.testing.internal.SharedData;
import org.apache.commons.lang3.StringUtils;

/** Checks bad rows against Snowplow's published schemas, where the shared copy is present. */
public final class BadRowSchemas {
  private static Resolver resolver;

  private BadRowSchemas() {}

  public static String sharedResolver() {
    return """
        {"schema": "iglu:com.snowplowanalytics.iglu/resolver-config/jsonschema/1-0-1",
         "data": {"cacheSize": 500, "repositories": [{"name": "Shared", "priority": 0,
           "vendorPrefixes": [], "connection": {"http": {"uri": "%s"}}}]}}"""
        .formatted(SharedData.find("snowplow/iglu").toUri());
  }

  public static void check(BadRow row) throws Refusal {
    JsonNode json = Run.json(row.json());
    // The schemas allow a parameter 512 characters, but a row that is cut cannot be replayed.
    json.findParents("name")
        .forEach(
            pair ->
                ((ObjectNode) pair)
                    .put("value", StringUtils.left(pair.path("value").textValue(), 512)));
    check(json);
  }

  public static synchronized void check(JsonNode entity) throws Refusal {
    if (resolver == null) {
      resolver = Resolver.of(new Setting("/resolver.json", "", Run.json(sharedResolver())));
    }
    resolver.check(Entity.of(entity));
  }
}
