package dev.footfall.order.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.LineItem;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Decimals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** When each line was first seen, to tell a reloaded receipt from a line bought twice. */
  private final Map<LineItem, Long> firstSeen = new LinkedHashMap<>();

  private BigDecimal revenue = Decimals.ZERO;
  private @Nullable BigDecimal total;
  private @Nullable String currency;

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

  /** The source's total, or else the sum of the rows. */
  public BigDecimal revenue() {
    return total != null ? total : revenue;
  }

  public @Nullable String currency() {
    return currency;
  }

  public boolean isRefund() {
    return revenue().signum() < 0;
  }

  /** The id under which more rows may join; null for a conversion that stands alone. */
  @Nullable String joinId() {
    return goal != null || first.isWholeOrder() ? null : first.orderId();
  }

  void addRow(Event row) {
    if (row.isOrderTotal()) {
      addTotal(row);
    } else {
      addLine(row);
    }
  }

  /** Only the first total counts: another is a reloaded receipt. */
  private void addTotal(Event row) {
    if (total == null) {
      total = row.revenue();
      currency = currency != null ? currency : row.currency();
      // A receipt that states no amount can be reloaded too.
      if (Collections.indexOfSubList(items, row.items()) < 0) {
        items.addAll(row.items());
      }
    }
  }

  private void addLine(Event row) {
    LineItem line = new LineItem(row.productId(), row.quantity(), row.revenue());
    Long seen = firstSeen.putIfAbsent(line, row.timeMicros());
    if (seen != null && seen < row.timeMicros()) {
      return;
    }
    revenue = Decimals.plus(revenue, row.revenue());
    currency = currency != null ? currency : row.currency();
    if (row.isWholeOrder()) {
      items.addAll(row.items());
    } else if (line.productId() != null || line.quantity() != null) {
      items.add(line);
    }
  }

  void save(Encoder out, Codec<T> notes) {
    EventCodec.encodeBody(first, out);
    out.writeString(goal);
    notes.encode(note, out);
    out.writeList(items, item -> item.encode(out));
    out.writeList(
        firstSeen.entrySet(),
        entry -> {
          entry.getKey().encode(out);
          out.writeLong(entry.getValue());
        });
    out.writeDecimal(revenue);
    out.writeDecimal(total);
    out.writeString(currency);
  }

  static <T> Order<T> restore(Visitor visitor, Decoder in, Codec<T> notes) {
    Order<T> order =
        new Order<>(EventCodec.decodeBody(visitor, in), in.readNullableString(), notes.decode(in));
    order.items.addAll(in.readList(LineItem::decode));
    for (int left = in.readInt(); left > 0; left--) {
      order.firstSeen.put(LineItem.decode(in), in.readLong());
    }
    order.revenue = in.readDecimal();
    order.total = in.readNullableDecimal();
    order.currency = in.readNullableString();
    return order;
  }
}
