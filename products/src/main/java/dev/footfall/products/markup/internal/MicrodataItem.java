package dev.footfall.products.markup.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Node;
import org.jsoup.select.Elements;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** An element with {@code itemscope}. */
final class MicrodataItem implements Item {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
  private static final int MOST_REFERENCES = 20;

  private final Node element;
  private final Map<String, Node> byId;
  private @Nullable ListMultimap<String, Node> properties;

  private MicrodataItem(Node element, Map<String, Node> byId) {
    this.element = element;
    this.byId = byId;
  }

  /** The items that are no other's property. */
  static List<Item> of(Document page) {
    Map<String, Node> byId = new HashMap<>();
    page.select("[id]").forEach(named -> byId.putIfAbsent(named.id(), named));
    Elements outermost = page.select("[itemscope]:not([itemprop])");
    // Some pages mark their product as the property of an item that is not there.
    return (outermost.isEmpty() ? page.select("[itemscope]") : outermost)
        .stream().<Item>map(scope -> new MicrodataItem(scope, byId)).toList();
  }

  /** What an element stands for, by the rules of microdata. */
  static String valueOf(Node element) {
    String attribute =
        switch (element.normalName()) {
          case "img", "source", "audio", "video", "embed", "iframe" -> "src";
          case "a", "area", "link" -> "href";
          case "data", "meter" -> "value";
          case "time" -> "datetime";
          default -> "content";
        };
    if (element.hasAttr("content")) {
      return element.attr("content");
    }
    return element.hasAttr(attribute) ? element.attr(attribute) : textOf(element);
  }

  @Override
  public Stream<String> types() {
    return WORDS.splitToStream(element.attr("itemtype"));
  }

  @Override
  public Stream<Value> values(String property) {
    // Nested elements share their text, so reading each of very many would cost their square.
    return all(property).stream()
        .filter(found -> !found.hasAttr("itemscope"))
        .limit(MOST_REFERENCES)
        // A name is often a link to the product.
        .map(
            found ->
                property.equals("name") && found.nameIs("a") && !found.hasAttr("content")
                    ? textOf(found)
                    : valueOf(found))
        .map(text -> new Value(text, false));
  }

  @Override
  public List<Item> items(String property) {
    return all(property).stream()
        .filter(found -> found.hasAttr("itemscope"))
        .<Item>map(found -> new MicrodataItem(found, byId))
        .toList();
  }

  private List<Node> all(String property) {
    if (properties == null) {
      ListMultimap<String, Node> found = ArrayListMultimap.create();
      element.childNodes().forEach(child -> collect(child, found));
      WORDS
          .splitToStream(element.attr("itemref"))
          .distinct()
          .limit(MOST_REFERENCES)
          .map(byId::get)
          .filter(Objects::nonNull)
          .forEach(referred -> collect(referred, found));
      properties = found;
    }
    return properties.get(property.toLowerCase(Locale.ROOT));
  }

  private static String textOf(Node node) {
    return node instanceof org.jsoup.nodes.Element element ? element.text() : "";
  }

  private static void collect(Node root, ListMultimap<String, Node> found) {
    root.filter(
        (node, depth) -> {
          WORDS.split(node.attr("itemprop")).forEach(name -> found.put(Item.shortName(name), node));
          return node.hasAttr("itemscope")
              ? NodeFilter.FilterResult.SKIP_ENTIRELY
              : NodeFilter.FilterResult.CONTINUE;
        });
  }
}
