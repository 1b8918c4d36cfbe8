package dev.footfall.enriched.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import dev.footfall.source.internal.EventNames.Meaning;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.LineSums;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads Snowplow's transactions and their items, and the events of its ecommerce plugin. */
final class EnrichedCommerce {
  private static final String PLUGIN = "com.snowplowanalytics.snowplow.ecommerce/";

  private final Ids ids;

  EnrichedCommerce(Ids ids) {
    this.ids = ids;
  }

  void readTransaction(EnrichedRow row, Event.Builder event) {
    event
        .kind(EventKind.CONVERSION)
        .orderTotal(true)
        .orderId(ids.read("order_id", row.text("tr_orderid")))
        .revenue(row.number("tr_total"))
        .currency(code(row.text("tr_currency")));
  }

  void readItem(EnrichedRow row, Event.Builder event) {
    BigDecimal price = row.number("ti_price");
    BigDecimal quantity = requireNonNullElse(row.number("ti_quantity"), BigDecimal.ONE);
    String orderId = ids.read("order_id", row.text("ti_orderid"));
    // Under a placeholder it cannot join its transaction, and alone it would count the money twice.
    boolean isOrphan = orderId == null && row.text("ti_orderid") != null;
    event
        .kind(isOrphan ? EventKind.OTHER : EventKind.CONVERSION)
        .orderId(orderId)
        .productId(ids.read("product_id", row.text("ti_sku")))
        .quantity(quantity)
        .unitPrice(price)
        .revenue(total(price, quantity))
        .currency(code(row.text("ti_currency")));
  }

  void readAction(EnrichedRow row, Event.Builder event) {
    String action = row.entity(PLUGIN + "snowplow_ecommerce_action").path("type").asText();
    if (!action.isEmpty()) {
      event.name(action);
    }
    switch (action) {
      case "product_view" ->
          event.kind(EventKind.PRODUCT_VIEW).items(lines(row, Meaning.PRODUCT_VIEW));
      case "transaction" -> {
        JsonNode order = row.entity(PLUGIN + "transaction");
        event.kind(EventKind.CONVERSION).orderTotal(true).items(lines(row, Meaning.CONVERSION));
        setOrder(order, number(order, "revenue"), event);
      }
      case "refund" -> readRefund(row, event);
      default -> event.kind(EventKind.OTHER);
    }
  }

  private void readRefund(EnrichedRow row, Event.Builder event) {
    JsonNode refund = row.entity(PLUGIN + "refund");
    List<LineItem> lines = lines(row, Meaning.REFUND);
    BigDecimal amount = number(refund, "refund_amount");
    if (amount == null && !refund.isMissingNode()) {
      amount = LineSums.of(lines, LineItem::revenue);
    }
    if (Meaning.REFUND.kind(amount) == EventKind.CONVERSION) {
      // It is whole, or it would pass for a reloaded receipt of the order that it names.
      event.wholeOrder(lines);
    } else {
      event.kind(EventKind.OTHER);
    }
    setOrder(refund, Meaning.REFUND.signed(amount), event);
  }

  private void setOrder(JsonNode order, @Nullable BigDecimal revenue, Event.Builder event) {
    event
        .orderId(ids.read("order_id", JsonTrees.text(order.path("transaction_id"))))
        .revenue(revenue)
        .currency(code(JsonTrees.text(order.path("currency"))));
  }

  private List<LineItem> lines(EnrichedRow row, Meaning meaning) {
    List<LineItem> lines = new ArrayList<>();
    for (JsonNode product : row.entities(PLUGIN + "product")) {
      BigDecimal quantity = requireNonNullElse(number(product, "quantity"), BigDecimal.ONE);
      lines.add(
          new LineItem(
              ids.read("product_id", JsonTrees.text(product.path("id"))),
              meaning.signed(quantity),
              meaning.signed(total(number(product, "price"), quantity))));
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
