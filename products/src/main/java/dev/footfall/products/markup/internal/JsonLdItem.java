package dev.footfall.products.markup.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Streams;
import dev.footfall.products.web.internal.FetchFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;

/**
 * An object of a page's JSON-LD.
 *
 * @param byId the page's objects that others can refer to
 */
record JsonLdItem(JsonNode node, Map<String, JsonNode> byId) implements Item {
  /** Shops' templates often leave line breaks in strings, comments and last commas. */
  private static final ObjectMapper LENIENT =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private static final Pattern WRAPPER = Pattern.compile("^\\s*+(?:<!--|<!\\[CDATA\\[)");

  /** The outermost objects of all blocks. A block that is broken is reported and passed over. */
  static List<Item> of(Document page, Consumer<FetchFailure> faults) {
    Map<String, JsonNode> byId = new HashMap<>();
    List<Item> items = new ArrayList<>();
    int number = 0;
    for (var block : page.select("script[type*=application/ld+json]")) {
      number++;
      try {
        JsonNode root = LENIENT.readTree(WRAPPER.matcher(block.data()).replaceFirst(""));
        index(root, byId);
        listOf(root)
            .filter(JsonNode::isObject)
            .forEach(node -> items.add(new JsonLdItem(node, byId)));
      } catch (JsonProcessingException | NumberFormatException e) {
        faults.accept(
            new FetchFailure(
                FetchFailure.Reason.BAD_BLOCK, "JSON-LD block " + number + " is not valid JSON"));
      }
    }
    return items;
  }

  @Override
  public Stream<String> types() {
    return listOf(node.path("@type")).map(JsonNode::asText);
  }

  @Override
  public Stream<Value> values(String property) {
    return all(property)
        .map(value -> value.isObject() ? value.path("@value") : value)
        .filter(value -> value.isTextual() || value.isNumber())
        // Templates escape text for HTML, which nothing undoes inside a script.
        .map(value -> new Value(Parser.unescapeEntities(value.asText(), true), value.isNumber()));
  }

  @Override
  public List<Item> items(String property) {
    return all(property)
        .filter(JsonNode::isObject)
        .map(
            value ->
                value.size() <= 2 ? byId.getOrDefault(value.path("@id").asText(), value) : value)
        .<Item>map(value -> new JsonLdItem(value, byId))
        .toList();
  }

  private Stream<JsonNode> all(String property) {
    return node.properties().stream()
        .filter(field -> Item.shortName(field.getKey()).equalsIgnoreCase(property))
        .flatMap(field -> listOf(field.getValue()));
  }

  private static Stream<JsonNode> listOf(JsonNode value) {
    return value.isArray() ? Streams.stream(value) : Stream.of(value);
  }

  // The parser has bounded the depth.
  private static void index(JsonNode node, Map<String, JsonNode> byId) {
    if (node.path("@id").isTextual()) {
      byId.merge(node.path("@id").asText(), node, (a, b) -> b.size() > a.size() ? b : a);
    }
    node.forEach(child -> index(child, byId));
  }
}
