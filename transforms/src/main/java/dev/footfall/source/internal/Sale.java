package dev.footfall.source.internal;

import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import dev.footfall.source.internal.EventNames.Meaning;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one message says of an order or a refund.
 *
 * @param total its revenue; null to take the sum of its lines
 */
public record Sale(
    @Nullable String orderId,
    @Nullable BigDecimal total,
    @Nullable String currency,
    List<LineItem> lines) {
  /** A line whose message gives the price of one. With no quantity, it is one unit. */
  public static LineItem line(
      @Nullable String product, @Nullable BigDecimal quantity, @Nullable BigDecimal price) {
    BigDecimal units = quantity == null && price != null ? BigDecimal.ONE : quantity;
    return new LineItem(product, units, price == null ? null : price.multiply(units));
  }

  /** Sets the products of any event. */
  public static void setProducts(List<LineItem> lines, Event.Builder event) {
    event.items(lines).productId(lines.size() == 1 ? lines.get(0).productId() : null);
  }

  /** Throws {@link BadRowException} if no table could hold the lines' sum. */
  public @Nullable BigDecimal revenue() {
    BigDecimal sum = LineSums.of(lines, LineItem::revenue);
    return total != null ? total : sum;
  }

  /** Makes an event this order or refund. A refund is negative, whatever its sign. */
  public void setOn(Event.Builder event, Meaning meaning, Notes notes) {
    BigDecimal revenue = revenue();
    event.kind(meaning.kind(revenue));
    if (meaning.kind(revenue) != EventKind.CONVERSION) {
      notes.warn(
          "Some refunds have no amount, and so take nothing back. Send each with its amount.");
      event.orderId(orderId);
      return;
    }
    List<LineItem> signed =
        lines.stream()
            .map(
                line ->
                    new LineItem(
                        line.productId(),
                        meaning.signed(line.quantity()),
                        meaning.signed(line.revenue())))
            .toList();
    setProducts(signed, event);
    if (meaning == Meaning.REFUND) {
      // Else, soon after its order, it would pass for a discount that the order's total covers.
      event.wholeOrder(signed);
    }
    event
        .orderTotal(meaning != Meaning.REFUND)
        .orderId(orderId)
        .quantity(LineSums.of(signed, LineItem::quantity))
        .revenue(meaning.signed(revenue))
        .currency(currency == null ? null : currency.toUpperCase(Locale.ROOT));
  }
}
