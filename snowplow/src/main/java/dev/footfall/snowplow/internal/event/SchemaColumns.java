package dev.footfall.snowplow.internal.event;

import static java.util.Objects.requireNonNull;

import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import java.util.List;

/** Names the schema of an event. */
public final class SchemaColumns {
  private static final SchemaKey STRUCT = SchemaKey.of("com.google.analytics", "event", "1-0-0");

  private SchemaColumns() {}

  public static void fill(EventDraft event) throws Refusal {
    String kind = requireNonNull(event.get(EventColumn.EVENT));
    List<Entity> inner = event.entities(EventColumn.UNSTRUCT_EVENT);
    if (kind.equals("unstruct") && inner.isEmpty()) {
      throw Refusal.expected(
          "unstruct_event", null, "must be sent, in ue_pr or ue_px, when e is ue");
    }
    SchemaKey key =
        switch (kind) {
          case "unstruct" -> inner.get(0).schema();
          case "struct" -> STRUCT;
          default -> SchemaKey.of(SchemaKey.SNOWPLOW, kind, "1-0-0");
        };
    set(event, key);
  }

  public static void set(EventDraft event, SchemaKey key) {
    event.set(EventColumn.EVENT_VENDOR, key.vendor());
    event.set(EventColumn.EVENT_NAME, key.name());
    event.set(EventColumn.EVENT_FORMAT, key.format());
    event.set(EventColumn.EVENT_VERSION, key.version());
  }
}
