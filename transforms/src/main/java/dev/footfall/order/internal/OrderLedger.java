package dev.footfall.order.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.EventKind;
import dev.footfall.event.OrderPart;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Decimals;
import dev.footfall.fold.Fold;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Gives each conversion row its {@link OrderPart}, and passes every event on in order. A row that
 * has one already is left as it is, so several rules can each keep a ledger and only the first does
 * the work. A reload shows only in all the rows of an instant, so those wait for its end.
 */
public final class OrderLedger {
  private final long gap;
  private final long memory;
  private final Consumer<Event> next;

  /** By order id, oldest first. */
  private final Map<String, OrderRecord> records = new LinkedHashMap<>();

  private List<Event> waiting = new ArrayList<>();

  /**
   * An empty ledger.
   *
   * @param gap how long after its first row an order takes more lines
   * @param refundWindow how long after its first row an order can be amended
   */
  public OrderLedger(long gap, long refundWindow, Consumer<Event> next) {
    this.gap = gap;
    this.memory = Math.max(gap, refundWindow);
    this.next = next;
  }

  /** Whether an event has yet to be judged. */
  public static boolean mustJudge(Event event) {
    return event.kind() == EventKind.CONVERSION && event.orderPart() == null;
  }

  public void add(Event event) {
    advanceTo(event.timeMicros());
    if (waiting.isEmpty() && !(mustJudge(event) && canBeJoined(event))) {
      next.accept(mustJudge(event) ? judgeAlone(event) : event);
    } else {
      waiting.add(event);
    }
  }

  public void advanceTo(long time) {
    if (!waiting.isEmpty() && waiting.get(0).timeMicros() < time) {
      List<Event> instant = waiting;
      waiting = new ArrayList<>();
      judge(instant);
    }
    Iterator<OrderRecord> oldest = records.values().iterator();
    while (oldest.hasNext() && oldest.next().since + memory < time) {
      oldest.remove();
    }
  }

  private void judge(List<Event> instant) {
    Map<String, List<Event>> byOrder = new LinkedHashMap<>();
    for (Event row : instant) {
      if (mustJudge(row) && canBeJoined(row)) {
        byOrder.computeIfAbsent(requireNonNull(row.orderId()), id -> new ArrayList<>()).add(row);
      }
    }
    Map<String, Iterator<OrderPart>> parts = new HashMap<>();
    byOrder.forEach((id, rows) -> parts.put(id, recordFor(id, rows).take(rows, gap).iterator()));
    for (Event row : instant) {
      if (!mustJudge(row)) {
        next.accept(row);
      } else if (canBeJoined(row)) {
        next.accept(row.withOrderPart(requireNonNull(parts.get(row.orderId())).next()));
      } else {
        next.accept(judgeAlone(row));
      }
    }
  }

  private static boolean canBeJoined(Event row) {
    return row.orderId() != null && !row.isWholeOrder();
  }

  /** For a row with no order id, or one that is a whole order or refund by its source's word. */
  private Event judgeAlone(Event row) {
    BigDecimal revenue = Decimals.plus(Decimals.ZERO, row.revenue());
    boolean isRefund = revenue.signum() < 0;
    String id = row.orderId();
    OrderRecord known = id == null ? null : records.get(id);
    if (id != null && (known == null || known.isOrder == isRefund)) {
      return row.withOrderPart(recordFor(id, List.of(row)).take(List.of(row), gap).get(0));
    }
    OrderPart.Role role = isRefund ? OrderPart.Role.LONE_REFUND : OrderPart.Role.ORDER;
    return row.withOrderPart(new OrderPart(role, row.timeMicros(), revenue));
  }

  private OrderRecord recordFor(String id, List<Event> rows) {
    boolean isOrder = OrderRecord.statedBy(rows).signum() >= 0;
    long time = rows.get(0).timeMicros();
    OrderRecord record = records.get(id);
    if (record == null || (!record.isOrder && isOrder && !record.takesLinesOf(rows, gap))) {
      record = new OrderRecord(time, isOrder);
      remember(id, record);
    }
    return record;
  }

  void remember(String id, OrderRecord record) {
    records.remove(id);
    records.put(id, record);
  }

  /** For records that were not remembered oldest first. */
  void sortByAge() {
    records.entrySet().stream()
        .map(Map.Entry::copyOf)
        .sorted(Comparator.comparingLong(entry -> entry.getValue().since))
        .toList()
        .forEach(entry -> remember(entry.getKey(), entry.getValue()));
  }

  /** See {@link Fold#deadline}. */
  public long deadline() {
    if (!waiting.isEmpty()) {
      return waiting.get(0).timeMicros() + 1;
    }
    return records.isEmpty() ? Fold.END : records.values().iterator().next().since + memory + 1;
  }

  public void save(Encoder out) {
    out.writeList(waiting, event -> EventCodec.encodeBody(event, out));
    out.writeList(
        records.entrySet(),
        entry -> {
          out.writeString(entry.getKey());
          entry.getValue().save(out);
        });
  }

  public void restore(Visitor visitor, Decoder in) {
    waiting.addAll(in.readList(bytes -> EventCodec.decodeBody(visitor, bytes)));
    for (int left = in.readInt(); left > 0; left--) {
      records.put(in.readString(), OrderRecord.restore(in));
    }
  }
}
