package dev.footfall.enriched.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.ListMultimap;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.JsonTrees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One enriched event's cells, by the names of their columns.
 *
 * @param entityColumns by {@code vendor_name}, a warehouse's column for each version of a schema
 */
record EnrichedRow(
    Map<String, Integer> positions,
    ListMultimap<String, Integer> entityColumns,
    IntFunction<@Nullable String> cells) {
  private static final List<String> WRAPPERS =
      List.of("unstruct_event", "contexts", "derived_contexts");

  /** Null if the cell is empty or the file lacks the column. */
  @Nullable String text(String column) {
    Integer position = positions.get(column);
    return position == null ? null : cells.apply(position);
  }

  @Nullable BigDecimal number(String column) {
    return Extras.number(column, text(column));
  }

  /**
   * The data of each entity of a schema, given as {@code vendor/name}. A warehouse's export has
   * them in a column of their own, and a line in its wrappers.
   */
  List<JsonNode> entities(String schema) {
    List<JsonNode> found = new ArrayList<>();
    for (String column : WRAPPERS) {
      String text = text(column);
      // Some writers escape slashes, so only the name is looked for before parsing.
      if (text != null && text.contains(schema.substring(schema.indexOf('/') + 1))) {
        for (JsonNode entity : each(JsonTrees.parse(column, text).path("data"))) {
          if (entity.path("schema").asText().startsWith("iglu:" + schema + "/")) {
            found.add(entity.path("data"));
          }
        }
      }
    }
    if (found.isEmpty() && !entityColumns.isEmpty()) {
      for (int position : entityColumns.get(schema.replace('.', '_').replace('/', '_'))) {
        String own = cells.apply(position);
        if (own != null) {
          each(JsonTrees.parse(schema, own)).forEach(found::add);
        }
      }
    }
    return found;
  }

  /** The first of {@link #entities}, or a missing node. */
  JsonNode entity(String schema) {
    return entities(schema).stream().findFirst().orElse(MissingNode.getInstance());
  }

  private static Iterable<JsonNode> each(JsonNode oneOrMany) {
    return oneOrMany.isArray() ? oneOrMany : List.of(oneOrMany);
  }
}
