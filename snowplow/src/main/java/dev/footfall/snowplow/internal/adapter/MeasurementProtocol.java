package dev.footfall.snowplow.internal.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Google Analytics hit's parameters into entities, by the table in {@code
 * measurement-protocol.txt}.
 */
final class MeasurementProtocol {
  static final String VENDOR = "com.google.analytics.measurement-protocol";
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
  private static final Set<String> PRICED = Set.of("product", "product_impression");

  /** By hit type, and then by parameter. */
  private final Map<String, Map<String, Member>> events = new LinkedHashMap<>();

  /** By parameter, with its numbers as #. */
  private final Map<String, Member> contexts = new HashMap<>();

  /**
   * Where a parameter goes.
   *
   * @param numbers the members that take the numbers in its name
   */
  private record Member(SchemaKey schema, List<String> numbers, String name, String type) {
    JsonNode convert(String parameter, String value) throws Refusal {
      switch (type) {
        case "" -> {
          return TextNode.valueOf(value);
        }
        case "flag" -> {
          if (value.equals("0") || value.equals("1")) {
            return BooleanNode.valueOf(value.equals("1"));
          }
          throw Refusal.expected(parameter, value, "must be 0 or 1");
        }
        case "int" -> {
          Integer whole = Ints.tryParse(value);
          if (whole != null) {
            return IntNode.valueOf(whole);
          }
          throw Refusal.expected(parameter, value, "must be a whole number");
        }
        default -> {
          Double number = Doubles.tryParse(value);
          if (number == null || !Double.isFinite(number)) {
            throw Refusal.expected(parameter, value, "must be a number");
          }
          return DoubleNode.valueOf(
              type.equals("money")
                  ? BigDecimal.valueOf(number).setScale(2, RoundingMode.HALF_EVEN).doubleValue()
                  : number);
        }
      }
    }
  }

  MeasurementProtocol() {
    try {
      Resources.readLines(
              Resources.getResource(MeasurementProtocol.class, "measurement-protocol.txt"), UTF_8)
          .stream()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .forEach(line -> add(Splitter.on(' ').splitToList(line)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(List<String> words) {
    List<String> role = Splitter.on(',').splitToList(words.get(0));
    List<String> numbers = role.subList(1, role.size());
    String schema = words.get(1).contains("/") ? words.get(1) : VENDOR + "/" + words.get(1);
    SchemaKey key = requireNonNull(SchemaKey.parse("iglu:" + schema + "/jsonschema/1-0-0"));
    Map<String, Member> table =
        role.get(0).equals("context") || !numbers.isEmpty()
            ? contexts
            : events.computeIfAbsent(role.get(0), type -> new HashMap<>());
    for (String word : words.subList(2, words.size())) {
      List<String> parts = Splitter.on(CharMatcher.anyOf("=:")).splitToList(word + ":");
      table.put(
          (numbers.isEmpty() ? "" : role.get(0)) + parts.get(0),
          new Member(key, numbers, parts.get(1), parts.get(2)));
    }
  }

  Entity event(Map<String, String> hit) throws Refusal {
    Map<String, Member> members = events.get(hit.get("t"));
    if (members == null) {
      throw Refusal.expected(
          "t", hit.get("t"), "must be one of " + String.join(", ", events.keySet()));
    }
    ObjectNode data = Jsons.object();
    for (Map.Entry<String, String> parameter : hit.entrySet()) {
      Member member = members.get(parameter.getKey());
      if (member != null) {
        data.set(member.name(), member.convert(parameter.getKey(), parameter.getValue()));
      }
    }
    return new Entity(members.values().iterator().next().schema(), data);
  }

  /** In the order of their first parameters. None repeats the hit's own event. */
  List<Entity> contexts(Map<String, String> hit, Entity event) throws Refusal {
    Map<List<Object>, Entity> entities = new LinkedHashMap<>();
    for (Map.Entry<String, String> parameter : hit.entrySet()) {
      String name = parameter.getKey();
      Member member =
          name.contains("#") ? null : contexts.get(NUMBER.matcher(name).replaceAll("#"));
      if (member != null && !member.schema().equals(event.schema())) {
        List<Integer> numbers =
            NUMBER.matcher(name).results().map(found -> Integer.valueOf(found.group())).toList();
        Entity entity =
            entities.computeIfAbsent(
                List.of(member.schema(), numbers), unused -> start(member, numbers, hit.get("cu")));
        ((ObjectNode) entity.data()).set(member.name(), member.convert(name, parameter.getValue()));
      }
    }
    return List.copyOf(entities.values());
  }

  private static Entity start(Member member, List<Integer> numbers, @Nullable String currency) {
    ObjectNode data = Jsons.object();
    for (int i = 0; i < numbers.size(); i++) {
      data.put(member.numbers().get(i), numbers.get(i));
    }
    if (currency != null && PRICED.contains(member.schema().name())) {
      data.put("currencyCode", currency);
    }
    return new Entity(member.schema(), data);
  }
}
