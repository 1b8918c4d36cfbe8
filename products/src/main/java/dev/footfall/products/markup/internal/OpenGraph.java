package dev.footfall.products.markup.internal;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSetMultimap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** A page's OpenGraph tags. Of a tag that repeats, the first that is not blank counts. */
final class OpenGraph {
  private static final ImmutableSetMultimap<String, String> TAGS =
      ImmutableSetMultimap.<String, String>builder()
          .putAll("product_id", "product:retailer_item_id")
          .putAll("name", "og:title")
          .putAll("description", "og:description")
          .putAll("image", "og:image", "og:image:url", "og:image:secure_url")
          .putAll("price", "product:price:amount", "og:price:amount")
          .putAll("currency", "product:price:currency", "og:price:currency")
          .putAll("in_stock", "product:availability", "og:availability")
          .putAll("type", "og:type")
          .putAll("url", "og:url")
          .build();

  private final Map<String, String> values = new HashMap<>();

  OpenGraph(Document page) {
    for (var tag : page.select("meta[content]")) {
      String name = tag.hasAttr("property") ? tag.attr("property") : tag.attr("name");
      if (!tag.attr("content").isBlank()) {
        values.putIfAbsent(name.strip().toLowerCase(Locale.ROOT), tag.attr("content"));
      }
    }
  }

  /** Whether the tags are about a product, and not just any page. */
  boolean describesAProduct() {
    return Strings.nullToEmpty(find("type")).strip().matches("(?i)(og:)?product(\\.item)?")
        || find("price") != null
        || find("product_id") != null;
  }

  /** The text for a column of the catalogue. */
  @Nullable String find(String column) {
    return TAGS.get(column).stream()
        .map(values::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
