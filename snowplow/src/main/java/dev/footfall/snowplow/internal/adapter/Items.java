package dev.footfall.snowplow.internal.adapter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Queries;
import dev.footfall.snowplow.internal.text.Timestamps;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The changes that make webhooks' items fit their schemas. A value of another form is left as it
 * is.
 */
final class Items {
  private static final Pattern WORD_START = Pattern.compile("[_-](\\w)");
  private static final Pattern SECONDS = Pattern.compile("\\d{1,12}");

  private Items() {}

  /** A form as an object of strings, with null for a key that has no value. */
  static ObjectNode of(List<Queries.Pair> form) {
    ObjectNode item = Jsons.object();
    form.forEach(pair -> item.put(pair.name(), pair.value()));
    return item;
  }

  /** The same, less the keys that address the pipeline, and with null for an empty value. */
  static ObjectNode ofQuery(CollectorPayload request) throws Refusal {
    ObjectNode item = Jsons.object();
    Adapter.queryPairs(request)
        .forEach(pair -> item.put(pair.name(), Strings.emptyToNull(pair.value())));
    return withoutTrackerParameters(item);
  }

  static ObjectNode withoutTrackerParameters(ObjectNode item) {
    return item.remove(List.of("nuid", "aid", "cv", "p"));
  }

  /** Changes an object's own member, if it has one of that name. */
  @CanIgnoreReturnValue
  static ObjectNode change(ObjectNode item, String name, UnaryOperator<JsonNode> change) {
    return item.has(name) ? item.set(name, change.apply(item.get(name))) : item;
  }

  /** Changes each member of an object and of the objects in it, but none inside an array. */
  @CanIgnoreReturnValue
  static ObjectNode changeEach(ObjectNode item, BiFunction<String, JsonNode, JsonNode> change) {
    for (Map.Entry<String, JsonNode> member : item.properties()) {
      if (member.getValue() instanceof ObjectNode inner) {
        changeEach(inner, change);
      } else {
        member.setValue(change.apply(member.getKey(), member.getValue()));
      }
    }
    return item;
  }

  /** Turns epoch seconds into times, in the members of a name at any depth. */
  @CanIgnoreReturnValue
  static JsonNode withTimes(JsonNode node, String name) {
    if (node instanceof ObjectNode object) {
      change(
          object,
          name,
          seconds ->
              SECONDS.matcher(seconds.asText()).matches()
                  ? time(seconds.asLong() * 1000, seconds)
                  : seconds);
    }
    node.forEach(inner -> withTimes(inner, name));
    return node;
  }

  static JsonNode timeOfMillis(JsonNode millis) {
    return time(Longs.tryParse(millis.asText()), millis);
  }

  /** Of {@code 2026-03-01 09:30:00}, in UTC. */
  static JsonNode timeOfText(JsonNode text) {
    return time(Timestamps.parse(text.asText()), text);
  }

  private static JsonNode time(@Nullable Long millis, JsonNode given) {
    return millis != null && Timestamps.isInRange(millis)
        ? TextNode.valueOf(Timestamps.iso(millis))
        : given;
  }

  static JsonNode integer(JsonNode text) {
    Long value = Longs.tryParse(text.asText());
    return value == null ? text : LongNode.valueOf(value);
  }

  static JsonNode flag(JsonNode text) {
    return List.of("true", "false").contains(text.asText())
        ? BooleanNode.valueOf(text.asBoolean())
        : text;
  }

  /**
   * A copy with keys such as {@code Page_name} and {@code page-name} as {@code pageName}, at any
   * depth.
   */
  static JsonNode camelCased(JsonNode node) {
    if (node.isArray()) {
      ArrayNode items = Jsons.array();
      node.forEach(item -> items.add(camelCased(item)));
      return items;
    } else if (!node.isObject()) {
      return node;
    }
    ObjectNode renamed = Jsons.object();
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      renamed.set(
          WORD_START
              .matcher(StringUtils.uncapitalize(member.getKey()))
              .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT)),
          camelCased(member.getValue()));
    }
    return renamed;
  }
}
