package dev.footfall.enriched.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.JsonTrees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One enriched event's cells, by the names of their columns. */
record EnrichedRow(Map<String, Integer> positions, IntFunction<@Nullable String> cells) {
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
    String own = found.isEmpty() ? text(schema.replace('.', '_').replace('/', '_')) : null;
    if (own != null) {
      each(JsonTrees.parse(schema, own)).forEach(found::add);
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
