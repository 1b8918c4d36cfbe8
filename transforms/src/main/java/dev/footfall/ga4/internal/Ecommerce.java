package dev.footfall.ga4.internal;

import dev.footfall.event.LineItem;
import dev.footfall.event.internal.Decimals;
import dev.footfall.ga4.internal.ExportRow.Column;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.EventNames;
import dev.footfall.source.internal.EventNames.Meaning;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.Nulls;
import dev.footfall.source.internal.Sale;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event's {@code ecommerce} and {@code items}, and the parameters that stand in for them.
 */
final class Ecommerce {
  private final Parameters parameters;
  private final Ids ids;
  private final Column transaction;
  private final Column purchaseRevenue;
  private final Column refundValue;
  private final Column valueInDollars;
  private final Column itemIds;
  private final Column itemNames;
  private final Column prices;
  private final Column quantities;
  private final Column itemRevenues;
  private final Column itemRefunds;

  Ecommerce(ExportRow row, Parameters parameters, Ids ids) {
    this.parameters = parameters;
    this.ids = ids;
    transaction = row.column("ecommerce.transaction_id");
    purchaseRevenue = row.column("ecommerce.purchase_revenue");
    refundValue = row.column("ecommerce.refund_value");
    valueInDollars = row.column("event_value_in_usd");
    itemIds = row.inList("items", "item_id");
    itemNames = row.inList("items", "item_name");
    prices = row.inList("items", "price");
    quantities = row.inList("items", "quantity");
    itemRevenues = row.inList("items", "item_revenue");
    itemRefunds = row.inList("items", "item_refund");
  }

  /** An id that was sent as a number is among the parameters alone. */
  @Nullable String orderId() {
    return ids.read(
        "order_id",
        Nulls.first(
            known(transaction.text()), parameters.text("transaction_id"), transaction.text()));
  }

  /** Throws {@link BadRowException} if an event of an unknown name may be an order. */
  void checkNoOrder(String name) {
    String value = parameters.text("value");
    if (value != null
        && (known(transaction.text()) != null
            || known(parameters.text("transaction_id")) != null)) {
      EventNames.checkNoOrder(name, /* hasOrderId= */ true, Decimals.parse(value));
    }
  }

  Sale sale(String name, Meaning meaning) {
    boolean isRefund = meaning == Meaning.REFUND;
    List<LineItem> lines = new ArrayList<>();
    for (int index = 0; index < itemCount(); index++) {
      BigDecimal quantity = Extras.number("an item's quantity", quantities.text(index));
      BigDecimal revenue =
          Extras.number("an item's revenue", (isRefund ? itemRefunds : itemRevenues).text(index));
      LineItem line =
          revenue != null
              ? new LineItem(product(index), quantity, revenue)
              : Sale.line(
                  product(index), quantity, Extras.number("an item's price", prices.text(index)));
      if (line.productId() != null || line.quantity() != null || line.revenue() != null) {
        lines.add(line);
      }
    }
    BigDecimal total =
        Extras.number("the revenue", (isRefund ? refundValue : purchaseRevenue).text());
    if (total == null && name.equals("in_app_purchase")) {
      // Its value parameter is in millionths from an app store, and in units from an app's own
      // code.
      return new Sale(
          orderId(), Extras.number("event_value_in_usd", valueInDollars.text()), "USD", lines);
    }
    return new Sale(
        orderId(),
        total != null ? total : Extras.number("value", parameters.text("value")),
        known(parameters.text("currency")),
        lines);
  }

  /** The products of a view; of any other event, the product if it names just one. */
  List<LineItem> products(Meaning meaning) {
    int count = itemCount();
    if (count == 0 || (count > 1 && meaning != Meaning.PRODUCT_VIEW)) {
      return List.of();
    }
    List<LineItem> products = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      String id = product(index);
      if (id != null) {
        products.add(new LineItem(id, null, null));
      }
    }
    return products;
  }

  private int itemCount() {
    return Math.max(itemIds.size(), itemNames.size());
  }

  /** GA4 asks for an id or a name. */
  private @Nullable String product(int index) {
    String id = known(itemIds.text(index));
    return ids.read("product_id", id != null ? id : known(itemNames.text(index)));
  }

  /** The export writes this for every value that was not sent. */
  private static @Nullable String known(@Nullable String text) {
    return "(not set)".equals(text) ? null : text;
  }
}
