package dev.footfall.segment.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.footfall.event.LineItem;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.EventNames.Meaning;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.Sale;
import dev.footfall.source.internal.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the properties of the events in Segment's e-commerce specification. */
record Commerce(Ids ids) {
  /** What the specification's names mean, where the usual names do not say. */
  private static final Map<String, Meaning> NAMES =
      Map.of(
          "completedorder", Meaning.CONVERSION,
          "refundedorder", Meaning.REFUND,
          "viewedproduct", Meaning.PRODUCT_VIEW,
          "orderupdated", Meaning.OTHER,
          "updatedorder", Meaning.OTHER,
          "ordercancelled", Meaning.OTHER,
          "startedorder", Meaning.OTHER,
          "viewedcheckoutstep", Meaning.OTHER,
          "completedcheckoutstep", Meaning.OTHER);

  static @Nullable Meaning meaningOf(String name) {
    return NAMES.get(Spelling.essence(name));
  }

  static @Nullable String orderId(JsonNode properties) {
    return text(properties, "order_id", "orderId");
  }

  /** {@code revenue} leaves out tax and shipping, and so comes before {@code total}. */
  static @Nullable BigDecimal total(JsonNode properties) {
    for (String key : List.of("revenue", "total", "value")) {
      BigDecimal amount = number(properties, key);
      if (amount != null) {
        return amount;
      }
    }
    return null;
  }

  Sale sale(JsonNode properties) {
    List<LineItem> lines = new ArrayList<>();
    for (JsonNode product : products(properties)) {
      lines.add(
          Sale.line(productId(product), number(product, "quantity"), number(product, "price")));
    }
    return new Sale(
        ids.read("order_id", orderId(properties)),
        total(properties),
        text(properties, "currency"),
        lines);
  }

  private static JsonNode products(JsonNode properties) {
    JsonNode products = properties.path("products");
    if (products.isObject()) {
      return JsonNodeFactory.instance.arrayNode().add(products);
    } else if (products.isValueNode() && JsonTrees.text(products) != null) {
      throw BadRowException.of(RejectReason.BAD_VALUE, "products", products.asText(), "a list");
    }
    return products;
  }

  /** The product of a line or a view. The specification's first version calls it {@code id}. */
  @Nullable String productId(JsonNode product) {
    return ids.read("product_id", text(product, "product_id", "productId", "id", "sku"));
  }

  /** The product that any other event names, whose {@code id} may be of anything. */
  @Nullable String namedProduct(JsonNode properties) {
    return ids.read("product_id", text(properties, "product_id", "productId", "sku"));
  }

  private static @Nullable BigDecimal number(JsonNode object, String key) {
    return Extras.number(key, text(object, key));
  }

  private static @Nullable String text(JsonNode object, String... keys) {
    for (String key : keys) {
      String text = JsonTrees.text(object.path(key));
      if (text != null) {
        return text;
      }
    }
    return null;
  }
}
