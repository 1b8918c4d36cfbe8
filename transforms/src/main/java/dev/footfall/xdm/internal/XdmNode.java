package dev.footfall.xdm.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.JsonTrees;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of an XDM record, whose fields are found by their plain names however they are written.
 */
record XdmNode(JsonNode json) {
  private static final Splitter STEPS = Splitter.on('.');

  /**
   * The field at a path such as {@code web.webPageDetails.URL}; a missing node if there is none.
   */
  XdmNode at(String path) {
    return new XdmNode(find(json, STEPS.splitToList(path)));
  }

  @Nullable String text(String path) {
    return JsonTrees.text(at(path).json);
  }

  @Nullable BigDecimal number(String path) {
    return Extras.number(path, text(path));
  }

  /** The items of an array; or an object that was written in place of an array of one. */
  List<XdmNode> items() {
    if (json.isObject()) {
      return List.of(this);
    }
    return json.isArray() ? Streams.stream(json).map(XdmNode::new).toList() : List.of();
  }

  /** All that it holds, as a text that does not depend on the order of keys. */
  String content() {
    return append(json, new StringBuilder()).toString();
  }

  @CanIgnoreReturnValue
  private static StringBuilder append(JsonNode node, StringBuilder text) {
    if (node.isValueNode()) {
      return text.append(JsonTrees.text(node)).append('\0');
    }
    text.append('{');
    if (node.isArray()) {
      node.forEach(item -> append(item, text));
    } else {
      Streams.stream(node.fieldNames())
          .sorted()
          .forEach(name -> append(node.get(name), text.append(name).append('\0')));
    }
    return text.append('}');
  }

  private static JsonNode find(JsonNode node, List<String> path) {
    if (path.isEmpty() || node.isMissingNode()) {
      return node;
    }
    String step = path.get(0);
    JsonNode child = node.has(step) ? node.path(step) : node.path("xdm:" + step);
    JsonNode found = find(child, path.subList(1, path.size()));
    for (Iterator<String> names = node.fieldNames();
        found.isMissingNode() && step.startsWith("_") && names.hasNext(); ) {
      String name = names.next();
      List<String> plain = XdmNames.plainPath(name);
      if (!name.equals(step) && Collections.indexOfSubList(path, plain) == 0) {
        found = find(node.path(name), path.subList(plain.size(), path.size()));
      }
    }
    return found;
  }
}
