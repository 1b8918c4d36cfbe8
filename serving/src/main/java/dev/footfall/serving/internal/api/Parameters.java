package dev.footfall.serving.internal.api;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import dev.footfall.source.internal.Spelling;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A request's named values, whichever way it came. */
public final class Parameters {
  public static final String TOKEN = "token";

  /** Other names of the parameter {@code product}. */
  private static final Set<String> PRODUCT = Set.of("product_id", "productId", "id");

  private final Map<String, String> values = new HashMap<>();

  /** These are refused when they are read, so that a page may pass over those of others. */
  private final Set<String> repeated = new HashSet<>();

  /** Reads a JSON object of texts and numbers. A null, or no text at all, is left out. */
  public static Parameters fromJson(String json) {
    Parameters parameters = new Parameters();
    JsonNode object;
    try {
      object =
          Json.MAPPER.reader().with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION).readTree(json);
    } catch (JacksonException e) {
      object = Json.MAPPER.nullNode();
    }
    if (!object.isObject() && !json.isBlank()) {
      throw malformed("params is not a JSON object, such as {\"query\":\"site\"}.");
    }
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (field.getValue().isContainerNode()) {
        throw malformed("The parameter " + brief(field.getKey()) + " is not a text or a number.");
      } else if (!field.getValue().isNull()) {
        parameters.add(field.getKey(), field.getValue().asText());
      }
    }
    return parameters;
  }

  public void add(String name, String value) {
    String known = PRODUCT.contains(name) ? "product" : name;
    if (values.put(known, value) != null) {
      repeated.add(known);
    }
  }

  /** A misspelt parameter would otherwise give the answer to another question. */
  void checkAreAmong(String... names) {
    List<String> known = List.of(names);
    for (String name : values.keySet()) {
      if (!known.contains(name) && !name.equals(TOKEN)) {
        throw malformed(
            "There is no parameter '%s'; there are %s.%s In a URL, write a value's & as %%26."
                .formatted(
                    brief(name), String.join(", ", known), Spelling.hint(brief(name), known)));
      }
    }
  }

  public @Nullable String optional(String name) {
    if (repeated.contains(name)) {
      throw malformed("The parameter " + name + " is given more than once.");
    }
    return values.get(name);
  }

  String required(String name) {
    String value = optional(name);
    if (value == null) {
      throw malformed("The parameter " + name + " is missing.");
    }
    return value;
  }

  int count(String name, int byDefault, Range<Integer> allowed) {
    String text = optional(name);
    Integer count = text == null ? Integer.valueOf(byDefault) : Ints.tryParse(text);
    if (count == null || !allowed.contains(count)) {
      throw malformed(
          "The parameter %s is not a whole number from %d to %d."
              .formatted(name, allowed.lowerEndpoint(), allowed.upperEndpoint()));
    }
    return count;
  }

  /** The epoch days of {@code from} and {@code to}, which are both inside. */
  Range<Long> days() {
    long from = day("from", LocalDate.MIN);
    long to = day("to", LocalDate.MAX);
    if (to < from) {
      throw malformed("The parameter to is before from.");
    }
    return Range.closed(from, to);
  }

  private long day(String name, LocalDate byDefault) {
    String text = optional(name);
    try {
      return (text == null ? byDefault : LocalDate.parse(text)).toEpochDay();
    } catch (DateTimeParseException e) {
      throw malformed("The parameter " + name + " is not a day such as 2026-03-01.");
    }
  }

  /** A client's text, short enough for a message. */
  static String brief(String text) {
    return StringUtils.abbreviate(text, 80);
  }

  private static RequestFailure malformed(String message) {
    return new RequestFailure(Kind.MALFORMED, message);
  }
}
