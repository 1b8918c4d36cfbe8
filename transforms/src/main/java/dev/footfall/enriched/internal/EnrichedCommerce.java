package dev.footfall.enriched.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.JsonTrees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads Snowplow's transactions and their items, and the events of its ecommerce plugin. */
final class EnrichedCommerce {
  private static final String PLUGIN = "com.snowplowanalytics.snowplow.ecommerce/";

  private EnrichedCommerce() {}

  static void readTransaction(EnrichedRow row, Event.Builder event) {
    event
        .kind(EventKind.CONVERSION)
        .orderTotal(true)
        .orderId(row.text("tr_orderid"))
        .revenue(row.number("tr_total"))
        .currency(code(row.text("tr_currency")));
  }

  static void readItem(EnrichedRow row, Event.Builder event) {
    BigDecimal price = row.number("ti_price");
    BigDecimal quantity = requireNonNullElse(row.number("ti_quantity"), BigDecimal.ONE);
    event
        .kind(EventKind.CONVERSION)
        .orderId(row.text("ti_orderid"))
        .productId(row.text("ti_sku"))
        .quantity(quantity)
        .unitPrice(price)
        .revenue(total(price, quantity))
        .currency(code(row.text("ti_currency")));
  }

  static void readAction(EnrichedRow row, Event.Builder event) {
    switch (row.entity(PLUGIN + "snowplow_ecommerce_action").path("type").asText()) {
      case "product_view" -> event.kind(EventKind.PRODUCT_VIEW).items(lines(row, BigDecimal.ONE));
      case "transaction" -> {
        JsonNode order = row.entity(PLUGIN + "transaction");
        event.kind(EventKind.CONVERSION).orderTotal(true).items(lines(row, BigDecimal.ONE));
        setOrder(order, number(order, "revenue"), event);
      }
      case "refund" -> {
        // It stands alone, or it would pass for a reloaded receipt of the order that it names.
        JsonNode refund = row.entity(PLUGIN + "refund");
        event.wholeOrder(lines(row, BigDecimal.ONE.negate()));
        setOrder(refund, total(number(refund, "refund_amount"), BigDecimal.ONE.negate()), event);
      }
      default -> event.kind(EventKind.OTHER);
    }
  }

  private static void setOrder(JsonNode order, @Nullable BigDecimal revenue, Event.Builder event) {
    event
        .orderId(JsonTrees.text(order.path("transaction_id")))
        .revenue(revenue)
        .currency(code(JsonTrees.text(order.path("currency"))));
  }

  private static List<LineItem> lines(EnrichedRow row, BigDecimal sign) {
    List<LineItem> lines = new ArrayList<>();
    for (JsonNode product : row.entities(PLUGIN + "product")) {
      BigDecimal quantity =
          requireNonNullElse(number(product, "quantity"), BigDecimal.ONE).multiply(sign);
      lines.add(
          new LineItem(
              JsonTrees.text(product.path("id")),
              quantity,
              total(number(product, "price"), quantity)));
    }
    return lines;
  }

  private static @Nullable BigDecimal total(@Nullable BigDecimal price, BigDecimal quantity) {
    return price == null
        ? null
        : Extras.number("price times quantity", price.multiply(quantity).toPlainString());
  }

  private static @Nullable BigDecimal number(JsonNode entity, String key) {
    return Extras.number(key, JsonTrees.text(entity.path(key)));
  }

  private static @Nullable String code(@Nullable String currency) {
    return currency == null ? null : currency.toUpperCase(Locale.ROOT);
  }
}
