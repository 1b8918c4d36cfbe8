package dev.footfall.snowplow.internal.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import com.jayway.jsonpath.spi.json.JacksonJsonNodeJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** JSONPath on Jackson's trees. */
public final class JsonPaths {
  private static final Configuration TREES =
      Configuration.builder()
          .jsonProvider(new Trees())
          .mappingProvider(new JacksonMappingProvider(Jsons.MAPPER))
          .build();

  private JsonPaths() {}

  /** The library's own provider finds null past an array's end, and then writes there. */
  private static final class Trees extends JacksonJsonNodeJsonProvider {
    Trees() {
      super(Jsons.MAPPER);
    }

    @Override
    public Object getArrayIndex(Object array, int index) {
      return super.getArrayIndex(array, Objects.checkIndex(index, length(array)));
    }
  }

  /** What a path finds: one value, an array of several, or null if there is none. */
  public static @Nullable JsonNode read(JsonPath path, JsonNode root) {
    try {
      JsonNode found = tree(path.read(root, TREES));
      if (path.isDefinite() || !found.isArray() || found.size() > 1) {
        return found.isNull() ? null : found;
      }
      return found.get(0);
    } catch (JsonPathException noMatch) {
      return null;
    }
  }

  /** Changes, in place, the strings and the strings in arrays that a path finds. */
  public static void replaceStrings(JsonPath path, JsonNode root, UnaryOperator<String> change) {
    try {
      path.map(root, (found, unused) -> replaced(tree(found), change), TREES);
    } catch (PathNotFoundException noMatch) {
      // There is nothing to change.
    }
  }

  private static JsonNode replaced(JsonNode found, UnaryOperator<String> change) {
    if (found instanceof ArrayNode items) {
      for (int i = 0; i < items.size(); i++) {
        items.set(i, replaced(items.get(i), change));
      }
    }
    return found.isTextual() ? TextNode.valueOf(change.apply(found.textValue())) : found;
  }

  private static JsonNode tree(@Nullable Object found) {
    return found instanceof JsonNode node ? node : Jsons.MAPPER.valueToTree(found);
  }
}
