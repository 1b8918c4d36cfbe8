package dev.footfall.order.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.OrderPart;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Fold;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Gathers the rows that an {@link OrderLedger} has judged into conversions. They close in the order
 * in which they began, so an order always closes before its amendments.
 *
 * @param <T> what the rule notes at a conversion's first row
 */
public final class OrderBook<T> {
  private final long gap;
  private final Consumer<Order<T>> onClose;
  private final Deque<Order<T>> open = new ArrayDeque<>();
  private final Map<Start, Order<T>> joinable = new HashMap<>();

  private record Start(String orderId, long time) {}

  /**
   * An empty book.
   *
   * @param gap how long after its first row an order takes more
   * @param onClose gets each finished conversion
   */
  public OrderBook(long gap, Consumer<Order<T>> onClose) {
    this.gap = gap;
    this.onClose = onClose;
  }

  /** Takes a row and its part. The note is asked for only if the row begins a conversion. */
  public void add(Event row, OrderPart part, Supplier<T> note) {
    if (part.role() == OrderPart.Role.COPY_FOUND) {
      joinable.values().forEach(order -> order.isCopy = !order.isRefund());
    }
    if (!part.role().counts()) {
      return;
    }
    String id = row.isWholeOrder() ? null : row.orderId();
    Order<T> order = id == null ? null : joinable.get(new Start(id, part.sinceMicros()));
    if (order == null) {
      order = new Order<>(row, null, note.get());
      enter(order);
    }
    order.addRow(row, part.revenue());
  }

  /** Takes an event that reaches a goal. */
  public void addGoal(Event event, String goal, T note) {
    enter(new Order<>(event, goal, note));
  }

  /** Closes what no row at or after this time could join. */
  public void advanceTo(long time) {
    while (!open.isEmpty() && lastChance(open.getFirst()) < time) {
      Order<T> order = open.removeFirst();
      String id = order.joinId();
      if (id != null) {
        joinable.remove(new Start(id, order.first().timeMicros()));
      }
      onClose.accept(order);
    }
  }

  /** The conversions that are open, oldest first. */
  public Collection<Order<T>> open() {
    return Collections.unmodifiableCollection(open);
  }

  /** See {@link Fold#deadline}. */
  public long deadline() {
    return open.isEmpty() ? Fold.END : lastChance(open.getFirst()) + 1;
  }

  public void save(Encoder out, Codec<T> notes) {
    out.writeList(open, order -> order.save(out, notes));
  }

  /** Reads this, and the ledger that was saved after it or, in version 1, as a part of it. */
  public void restore(
      Visitor visitor, Decoder in, int version, Codec<T> notes, OrderLedger ledger) {
    for (int left = in.readInt(); left > 0; left--) {
      enter(Order.restore(visitor, in, version, notes, ledger));
    }
    if (version > 1) {
      ledger.restore(visitor, in);
      return;
    }
    for (int left = in.readInt(); left > 0; left--) {
      ledger.remember(in.readString(), OrderRecord.ofUnknownRows(in.readLong()));
    }
    ledger.sortByAge();
  }

  private void enter(Order<T> order) {
    open.addLast(order);
    String id = order.joinId();
    if (id != null) {
      joinable.put(new Start(id, order.first().timeMicros()), order);
    }
  }

  /** The latest time at which a row could join, or a login could say whose it is. */
  private long lastChance(Order<T> order) {
    return order.first().timeMicros() + gap;
  }
}
