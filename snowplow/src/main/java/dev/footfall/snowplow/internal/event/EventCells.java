package dev.footfall.snowplow.internal.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Preconditions;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.List;

/** The cells of an enriched event's line, found without being copied. */
public final class EventCells {
  private static final int COUNT = EnrichedColumns.ALL.size();

  private final String line;
  private final int[] starts;

  private EventCells(String line, int[] starts) {
    this.line = line;
    this.starts = starts;
  }

  /** For a line that is known to have every column. */
  public static EventCells of(String line) {
    int[] starts = new int[COUNT + 1];
    for (int i = 1; i < COUNT; i++) {
      starts[i] = line.indexOf('\t', starts[i - 1]) + 1;
      Preconditions.checkArgument(starts[i] > 0, "An enriched event has 131 columns, not %s", i);
    }
    starts[COUNT] = line.length() + 1;
    return new EventCells(line, starts);
  }

  /** How many cells any line has. */
  public static int width(String line) {
    return CharMatcher.is('\t').countIn(line) + 1;
  }

  /** Empty for null. */
  public String get(EventColumn column) {
    return line.substring(starts[column.ordinal()], starts[column.ordinal() + 1] - 1);
  }

  /** The line with one cell changed. */
  public String with(EventColumn column, String value) {
    return line.substring(0, starts[column.ordinal()])
        + value
        + line.substring(starts[column.ordinal() + 1] - 1);
  }

  /** The line without its columns of JSON. */
  public String atomic() {
    StringBuilder kept = new StringBuilder(line.length());
    int from = 0;
    for (EventColumn column : EnrichedColumns.JSON) {
      kept.append(line, from, starts[column.ordinal()]);
      from = starts[column.ordinal() + 1];
    }
    return kept.append(line, from, line.length()).toString();
  }

  /** The entities in a column of JSON. */
  public List<Entity> entities(EventColumn column) throws Refusal {
    return entitiesIn(column, get(column));
  }

  public static List<Entity> entitiesIn(EventColumn column, String text) throws Refusal {
    if (text.isEmpty()) {
      return List.of();
    }
    try {
      JsonNode json = Jsons.parseWrapped(text);
      if (column == EventColumn.UNSTRUCT_EVENT) {
        return List.of(Envelopes.unstructEvent(json));
      }
      return json.path("data").isArray() && json.path("data").isEmpty()
          ? List.of()
          : Envelopes.contexts(json);
    } catch (Jsons.NotJsonException e) {
      throw Refusal.expected(column.label(), text, e.reason());
    }
  }
}
