package dev.footfall.snowplow.internal.shred;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.ShreddedRow;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.event.EventCells;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.ArrayList;
import java.util.List;

/** Splits an enriched event into its atomic row and a row for each entity. */
public final class Shredder {
  public static final String ATOMIC =
      "vendor=" + SchemaKey.SNOWPLOW + "/name=atomic/format=tsv/model=1";

  private Shredder() {}

  public static List<ShreddedRow> shred(String line) {
    EventCells cells = EventCells.of(line);
    List<ShreddedRow> rows = new ArrayList<>(List.of(new ShreddedRow(ATOMIC, cells.atomic())));
    for (EventColumn column : EnrichedColumns.JSON) {
      for (Entity entity : entities(cells, column)) {
        SchemaKey key = entity.schema();
        ObjectNode row = Jsons.object();
        row.putObject("schema")
            .put("vendor", key.vendor())
            .put("name", key.name())
            .put("format", key.format())
            .put("version", key.version());
        row.set("data", entity.data());
        ObjectNode hierarchy =
            row.putObject("hierarchy")
                .put("rootId", cells.get(EventColumn.EVENT_ID))
                .put("rootTstamp", cells.get(EventColumn.COLLECTOR_TSTAMP))
                .put("refRoot", "events");
        hierarchy.putArray("refTree").add("events").add(key.name());
        hierarchy.put("refParent", "events");
        rows.add(
            new ShreddedRow(
                "vendor="
                    + key.vendor()
                    + "/name="
                    + key.name()
                    + "/format=json/model="
                    + key.model(),
                Jsons.write(row)));
      }
    }
    return rows;
  }

  static List<Entity> entities(EventCells cells, EventColumn column) {
    try {
      return cells.entities(column);
    } catch (Refusal refusal) {
      throw new IllegalArgumentException(
          "The event " + cells.get(EventColumn.EVENT_ID) + " has no valid " + column.label(),
          refusal);
    }
  }
}
