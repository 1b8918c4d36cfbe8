package dev.footfall.enriched.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Strings;
import com.google.common.collect.ListMultimap;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.JsonTrees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One enriched event's cells, by the names of their columns. */
final class EnrichedRow {
  private static final String[] WRAPPERS = {"unstruct_event", "contexts", "derived_contexts"};

  private final Map<String, Integer> positions;
  private final ListMultimap<String, Integer> entityColumns;
  private final IntFunction<@Nullable String> cells;

  // Several schemas are sought in each wrapper, which is cut out and parsed only once.
  private final @Nullable String[] wrapperTexts = new String[WRAPPERS.length];
  private final @Nullable JsonNode[] wrapped = new JsonNode[WRAPPERS.length];

  /**
   * Begins on a row.
   *
   * @param entityColumns by {@code vendor_name}, a warehouse's column for each version of a schema
   */
  EnrichedRow(
      Map<String, Integer> positions,
      ListMultimap<String, Integer> entityColumns,
      IntFunction<@Nullable String> cells) {
    this.positions = positions;
    this.entityColumns = entityColumns;
    this.cells = cells;
  }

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
    for (int wrapper = 0; wrapper < WRAPPERS.length; wrapper++) {
      String text = textOf(wrapper);
      // Some writers escape slashes, so only the name is looked for before parsing.
      if (!text.isEmpty() && text.contains(schema.substring(schema.indexOf('/') + 1))) {
        for (JsonNode entity : each(entitiesIn(wrapper))) {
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
    List<JsonNode> found = entities(schema);
    return found.isEmpty() ? MissingNode.getInstance() : found.get(0);
  }

  private String textOf(int wrapper) {
    String text = wrapperTexts[wrapper];
    if (text == null) {
      text = Strings.nullToEmpty(text(WRAPPERS[wrapper]));
      wrapperTexts[wrapper] = text;
    }
    return text;
  }

  private JsonNode entitiesIn(int wrapper) {
    JsonNode data = wrapped[wrapper];
    if (data == null) {
      data = JsonTrees.parse(WRAPPERS[wrapper], textOf(wrapper)).path("data");
      wrapped[wrapper] = data;
    }
    return data;
  }

  private static Iterable<JsonNode> each(JsonNode oneOrMany) {
    return oneOrMany.isArray() ? oneOrMany : List.of(oneOrMany);
  }
}
