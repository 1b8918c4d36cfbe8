package dev.footfall.order.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.LineItem;
import dev.footfall.event.OrderPart;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Decimals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conversion whose rows are still being gathered.
 *
 * @param <T> what a rule noted at the first row
 */
public final class Order<T> {
  private final Event first;
  private final @Nullable String goal;
  private final T note;
  private final List<LineItem> items = new ArrayList<>();
  private BigDecimal revenue = Decimals.ZERO;
  private @Nullable String currency;
  boolean isCopy;

  Order(Event first, @Nullable String goal, T note) {
    this.first = first;
    this.goal = goal;
    this.note = note;
  }

  /** The row that fixes the time, session and touches. */
  public Event first() {
    return first;
  }

  public @Nullable String goal() {
    return goal;
  }

  public T note() {
    return note;
  }

  public List<LineItem> items() {
    return items;
  }

  public BigDecimal revenue() {
    return revenue;
  }

  public @Nullable String currency() {
    return currency;
  }

  public boolean isRefund() {
    return revenue.signum() < 0;
  }

  /** Whether a visitor has since sent the same order, which stands in its place. */
  public boolean isCopy() {
    return isCopy;
  }

  public boolean isAmendment() {
    OrderPart part = first.orderPart();
    return goal == null && part != null && part.role() == OrderPart.Role.AMENDMENT;
  }

  /** The id under which more rows may join; null for a conversion that stands alone. */
  @Nullable String joinId() {
    return goal != null || first.isWholeOrder() ? null : first.orderId();
  }

  void addRow(Event row, BigDecimal amount) {
    revenue = revenue.add(amount);
    currency = currency != null ? currency : row.currency();
    if (row.isWholeOrder()) {
      items.addAll(row.items());
    } else if (row.isOrderTotal()) {
      // A receipt that first stated no amount may come again with one.
      if (Collections.indexOfSubList(items, row.items()) < 0) {
        items.addAll(row.items());
      }
    } else if (row.productId() != null || row.quantity() != null) {
      items.add(new LineItem(row.productId(), row.quantity(), row.revenue()));
    }
  }

  void save(Encoder out, Codec<T> notes) {
    EventCodec.encodeBody(first, out);
    out.writeString(goal);
    notes.encode(note, out);
    out.writeList(items, item -> item.encode(out));
    out.writeDecimal(revenue);
    out.writeBoolean(isCopy);
    out.writeString(currency);
  }

  /** Version 1 kept with an open order what is now the ledger's. */
  static <T> Order<T> restore(
      Visitor visitor, Decoder in, int version, Codec<T> notes, OrderLedger ledger) {
    Order<T> order =
        new Order<>(EventCodec.decodeBody(visitor, in), in.readNullableString(), notes.decode(in));
    order.items.addAll(in.readList(LineItem::decode));
    if (version == 1) {
      List<LineItem> lines = in.readList(Order::readLineAndSkipItsTime);
      BigDecimal sum = in.readDecimal();
      BigDecimal total = in.readNullableDecimal();
      order.revenue = total != null ? total : sum;
      String id = order.joinId();
      if (id != null) {
        ledger.remember(id, OrderRecord.of(order.first.timeMicros(), lines, sum, total));
      }
    } else {
      order.revenue = in.readDecimal();
      order.isCopy = in.readBoolean();
    }
    order.currency = in.readNullableString();
    return order;
  }

  private static LineItem readLineAndSkipItsTime(Decoder in) {
    LineItem line = LineItem.decode(in);
    in.readLong();
    return line;
  }
}
