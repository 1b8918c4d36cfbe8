package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.internal.Hashes;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a shopper did, in no vendor's words.
 *
 * @param session the second in which its visit began
 * @param step its place in the visit, from 0
 * @param landing how the visit began
 * @param lines the product that is looked at or put in the cart, or those of an order or a refund
 */
record Action(
    Kind kind,
    long id,
    Instant time,
    String visitor,
    @Nullable String user,
    long session,
    int step,
    Landing landing,
    String title,
    String url,
    String referrer,
    @Nullable String orderId,
    List<Line> lines) {

  static final String USER_AGENT =
      "Mozilla/5.0 (X11; Linux x86_64; rv:134.0) Gecko/20100101 Firefox/134.0";

  /** With the names that GA4, Segment and Snowplow's ecommerce plugin have for it. */
  enum Kind {
    PAGE("page_view", "", ""),
    PRODUCT("view_item", "Product Viewed", "product_view"),
    CART("add_to_cart", "Product Added", "add_to_cart"),
    CHECKOUT("begin_checkout", "Checkout Started", "checkout_step"),
    ORDER("purchase", "Order Completed", "transaction"),
    REFUND("refund", "Order Refunded", "refund");

    final String ga4;
    final String segment;
    final String snowplow;

    Kind(String ga4, String segment, String snowplow) {
      this.ga4 = ga4;
      this.segment = segment;
      this.snowplow = snowplow;
    }
  }

  record Line(Shop.Product product, int quantity) {
    BigDecimal price() {
      return new BigDecimal(product.total(1));
    }

    BigDecimal total() {
      return new BigDecimal(product.total(quantity));
    }
  }

  BigDecimal total() {
    return lines.stream().map(Line::total).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  /** Trackers repeat the tags of the page that the visitor came to on each of its events. */
  boolean hasTags() {
    return url.contains("utm_source=");
  }

  String uuid() {
    return new UUID(id, Hashes.mix(id, 1)).toString();
  }
}
