package dev.footfall.order.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Fold;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Gathers one visitor's conversion rows into orders. Sessions and attribution each keep a book, so
 * that they agree on what an order is. Orders close in the order in which they began.
 *
 * @param <T> what the rule notes at an order's first row
 */
public final class OrderBook<T> {
  private final long gap;
  private final long memory;
  private final Consumer<Order<T>> onClose;
  private final Deque<Order<T>> open = new ArrayDeque<>();
  private final Map<String, Order<T>> joinable = new HashMap<>();

  /** When each closed order began, oldest first. */
  private final Map<String, Long> closed = new LinkedHashMap<>();

  /**
   * An empty book.
   *
   * @param gap how long after its first row an order takes more
   * @param memory how long after its first row a closed order's id is still a reloaded receipt
   * @param onClose gets each finished order
   */
  public OrderBook(long gap, long memory, Consumer<Order<T>> onClose) {
    this.gap = gap;
    this.memory = memory;
    this.onClose = onClose;
  }

  /** Takes a row of kind conversion. The note is asked for only if the row begins an order. */
  public void add(Event row, Supplier<T> note) {
    advanceTo(row.timeMicros());
    String id = row.isWholeOrder() ? null : row.orderId();
    Order<T> order = id == null ? null : joinable.get(id);
    if (order == null) {
      if (id != null && closed.containsKey(id)) {
        return;
      }
      order = new Order<>(row, null, note.get());
      enter(order);
    }
    order.addRow(row);
    advanceTo(row.timeMicros());
  }

  /** Takes an event that reaches a goal. */
  public void addGoal(Event event, String goal, T note) {
    enter(new Order<>(event, goal, note));
    advanceTo(event.timeMicros());
  }

  /** Closes and forgets what no row at or after this time could touch. */
  public void advanceTo(long time) {
    while (!open.isEmpty() && lastChance(open.getFirst()) < time) {
      Order<T> order = open.removeFirst();
      String id = order.joinId();
      if (id != null) {
        joinable.remove(id);
        closed.put(id, order.first().timeMicros());
      }
      onClose.accept(order);
    }
    Iterator<Long> oldest = closed.values().iterator();
    while (oldest.hasNext() && oldest.next() + memory < time) {
      oldest.remove();
    }
  }

  /** See {@link Fold#deadline}. */
  public long deadline() {
    return Math.min(
        open.isEmpty() ? Fold.END : lastChance(open.getFirst()) + 1,
        closed.isEmpty() ? Fold.END : closed.values().iterator().next() + memory + 1);
  }

  public void save(Encoder out, Codec<T> notes) {
    out.writeList(open, order -> order.save(out, notes));
    out.writeList(
        closed.entrySet(),
        entry -> {
          out.writeString(entry.getKey());
          out.writeLong(entry.getValue());
        });
  }

  public void restore(Visitor visitor, Decoder in, Codec<T> notes) {
    for (int left = in.readInt(); left > 0; left--) {
      enter(Order.restore(visitor, in, notes));
    }
    for (int left = in.readInt(); left > 0; left--) {
      closed.put(in.readString(), in.readLong());
    }
  }

  private void enter(Order<T> order) {
    open.addLast(order);
    String id = order.joinId();
    if (id != null) {
      joinable.put(id, order);
    }
  }

  /** The latest time at which a row could join. None joins a conversion that stands alone. */
  private long lastChance(Order<T> order) {
    return order.first().timeMicros() + (order.joinId() == null ? -1 : gap);
  }
}
