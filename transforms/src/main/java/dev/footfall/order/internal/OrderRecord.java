package dev.footfall.order.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.LineItem;
import dev.footfall.event.OrderPart;
import dev.footfall.event.OrderPart.Role;
import dev.footfall.event.internal.Decimals;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is remembered of one order id, and how that decides what its next rows are. */
final class OrderRecord {
  final long since;

  /** False for a refund that found no order. */
  final boolean isOrder;

  /** A hash of each distinct row. */
  private final LongSet rows = new LongLinkedOpenHashSet(2);

  private BigDecimal net = Decimals.ZERO;
  private BigDecimal gross = Decimals.ZERO;
  private boolean hasTotal;

  /** False for an order of which a version 1 state kept only the id. */
  private boolean isKnown = true;

  OrderRecord(long since, boolean isOrder) {
    this.since = since;
    this.isOrder = isOrder;
  }

  static OrderRecord ofUnknownRows(long since) {
    OrderRecord record = new OrderRecord(since, /* isOrder= */ true);
    record.isKnown = false;
    return record;
  }

  static OrderRecord of(
      long since, Iterable<LineItem> lines, BigDecimal sum, @Nullable BigDecimal total) {
    BigDecimal net = total != null ? total : sum;
    OrderRecord record = new OrderRecord(since, net.signum() >= 0);
    lines.forEach(line -> record.rows.add(hashOf(line, /* isTotal= */ false)));
    if (total != null) {
      record.rows.add(hashOf(new LineItem(null, null, total), /* isTotal= */ true));
    }
    record.net = net;
    record.hasTotal = total != null;
    return record;
  }

  /** The revenue that some rows state: that of their totals if they have any, else their lines'. */
  static BigDecimal statedBy(List<Event> rows) {
    boolean hasTotal = rows.stream().anyMatch(OrderRecord::isTotal);
    BigDecimal sum = Decimals.ZERO;
    for (Event row : rows) {
      sum = Decimals.plus(sum, isTotal(row) == hasTotal ? row.revenue() : null);
    }
    return sum;
  }

  /** Whether rows that are not negative still belong to this refund, as its items do to a total. */
  boolean takesLinesOf(List<Event> instant, long gap) {
    boolean addsNoRevenue =
        statedBy(instant).signum() == 0
            || (hasTotal && instant.stream().allMatch(OrderRecord::isLine));
    return addsNoRevenue && instant.get(0).timeMicros() <= since + gap;
  }

  /** Judges all the rows of one instant, in their order, and remembers them. */
  @CanIgnoreReturnValue
  List<OrderPart> take(List<Event> instant, long gap) {
    long time = instant.get(0).timeMicros();
    BigDecimal stated = statedBy(instant);
    boolean isNegative = stated.signum() < 0;
    boolean isWithinGap = time <= since + gap && !instant.get(0).isWholeOrder();
    Role repeat = isNegative ? Role.REPEATED_REFUND : Role.RELOAD;
    if (addsNothing(instant, stated, isWithinGap)) {
      return instant.stream().map(row -> dropped(repeat, row)).toList();
    }
    boolean isFirst = rows.isEmpty() && isKnown;
    boolean hasSecondTotal =
        hasTotal && instant.stream().anyMatch(row -> isTotal(row) && !rows.contains(hashOf(row)));
    BigDecimal before = net;
    List<@Nullable BigDecimal> amounts = new ArrayList<>();
    for (Event row : instant) {
      amounts.add(add(row, isWithinGap || isFirst, isNegative && !isFirst));
    }
    // A discount line that the order's total covers is no refund.
    boolean takesBack = isOrder && isNegative && net.compareTo(before) < 0;
    boolean joins = isFirst || (isWithinGap && !takesBack && !hasSecondTotal);
    Role role = !isOrder ? Role.LONE_REFUND : joins ? Role.ORDER : Role.AMENDMENT;
    gross = takesBack ? gross : gross.add(net.subtract(before));
    List<OrderPart> parts = new ArrayList<>();
    for (int i = 0; i < amounts.size(); i++) {
      BigDecimal amount = amounts.get(i);
      parts.add(
          amount == null
              ? dropped(repeat, instant.get(i))
              : new OrderPart(role, joins ? since : time, amount));
    }
    return parts;
  }

  /** The part of a row that adds nothing, with the revenue that is thereby left out. */
  OrderPart dropped(Role role, Event row) {
    boolean isCovered = hasTotal && isLine(row);
    return new OrderPart(
        role, row.timeMicros(), Decimals.plus(Decimals.ZERO, isCovered ? null : row.revenue()));
  }

  /** The order's revenue before any refund. */
  BigDecimal gross() {
    return gross;
  }

  boolean isRefunded() {
    return net.compareTo(gross) < 0;
  }

  /** Whether the order has each of these rows already. */
  boolean hasAll(List<Event> instant) {
    return instant.stream().allMatch(row -> rows.contains(hashOf(row)));
  }

  private boolean addsNothing(List<Event> instant, BigDecimal stated, boolean isWithinGap) {
    if (!isKnown) {
      return stated.signum() >= 0;
    } else if (rows.isEmpty()) {
      return false;
    } else if (hasAll(instant)) {
      // Two mugs may well be refunded one at a time.
      return stated.signum() >= 0 || net.add(stated).signum() < 0;
    }
    return !isWithinGap && instant.stream().allMatch(OrderRecord::isBare);
  }

  /** Remembers a row, and gives what it adds to the revenue; null if it repeats a total. */
  private @Nullable BigDecimal add(Event row, boolean isWithinGap, boolean isLaterRefund) {
    boolean isNew = rows.add(hashOf(row));
    BigDecimal amount = Decimals.plus(Decimals.ZERO, row.revenue());
    if (row.isOrderTotal() && !isNew && !isLaterRefund) {
      return null;
    } else if (isTotal(row) && !hasTotal && !isLaterRefund) {
      // The first total stands in place of the lines so far.
      hasTotal = true;
      amount = amount.subtract(net);
    } else if (hasTotal && isLine(row) && (isWithinGap || amount.signum() >= 0)) {
      amount = Decimals.ZERO;
    }
    net = net.add(amount);
    return amount;
  }

  private static boolean isTotal(Event row) {
    return row.isOrderTotal() && row.revenue() != null;
  }

  private static boolean isLine(Event row) {
    return !row.isOrderTotal() && !row.isWholeOrder();
  }

  /** Such as a view of the order's status page, which names the order and nothing in it. */
  static boolean isBare(Event row) {
    return row.revenue() == null
        && row.productId() == null
        && row.quantity() == null
        && row.items().isEmpty();
  }

  private static long hashOf(Event row) {
    return row.isOrderTotal()
        ? hashOf(new LineItem(null, null, row.revenue()), /* isTotal= */ true)
        : hashOf(
            new LineItem(row.productId(), row.quantity(), row.revenue()), /* isTotal= */ false);
  }

  private static long hashOf(LineItem line, boolean isTotal) {
    Encoder bytes = new Encoder();
    line.encode(bytes);
    bytes.writeBoolean(isTotal);
    return Hashes.of(bytes.array(), 0, bytes.size());
  }

  void save(Encoder out) {
    out.writeLong(since);
    out.writeBoolean(isOrder);
    out.writeBoolean(isKnown);
    out.writeBoolean(hasTotal);
    out.writeDecimal(net);
    out.writeDecimal(gross);
    out.writeLong(rows.size());
    rows.forEach(out::writeFixedLong);
  }

  static OrderRecord restore(Decoder in) {
    OrderRecord record = new OrderRecord(in.readLong(), in.readBoolean());
    record.isKnown = in.readBoolean();
    record.hasTotal = in.readBoolean();
    record.net = in.readDecimal();
    record.gross = in.readDecimal();
    for (int left = in.readInt(); left > 0; left--) {
      record.rows.add(in.readFixedLong());
    }
    return record;
  }
}
