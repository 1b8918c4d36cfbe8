package dev.footfall.snowplow.internal.enrichment;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.jayway.jsonpath.JsonPath;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaCriterion;
import dev.footfall.snowplow.internal.text.JsonPaths;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A configuration's pointer into entities: their column, their schema and a path in their data. */
record EntityField(EventColumn column, SchemaCriterion criterion, JsonPath path, String pathText) {
  static EntityField of(Setting json) {
    json.allowing("field", "schemaCriterion", "jsonPath");
    String field =
        json.get("field").oneOf(Lists.transform(EnrichedColumns.JSON, EventColumn::label));
    Setting path = json.get("jsonPath");
    return new EntityField(
        requireNonNull(EnrichedColumns.named(field)),
        SchemaCriterion.of(json.get("schemaCriterion")),
        path.jsonPath(),
        path.text());
  }

  /** Whether a rule names a column ({@code pojo}) and not entities ({@code json}). */
  static boolean namesColumn(Setting rule) {
    if (rule.get("pojo").isPresent() == rule.get("json").isPresent()) {
      throw rule.mustBe("an object with either pojo or json");
    }
    return rule.get("pojo").isPresent();
  }

  /** An entity with a change made to the strings that the path finds, if it matches. */
  Entity replace(Entity entity, UnaryOperator<String> change) {
    if (!criterion.matches(entity.schema())) {
      return entity;
    }
    JsonNode data = entity.data().deepCopy();
    JsonPaths.replaceStrings(path, data, change);
    return new Entity(entity.schema(), data);
  }

  /** What the path finds in the first entity that matches. */
  @Nullable JsonNode read(EventDraft event) {
    for (Entity entity : event.entities(column)) {
      if (criterion.matches(entity.schema())) {
        return JsonPaths.read(path, entity.data());
      }
    }
    return null;
  }
}
