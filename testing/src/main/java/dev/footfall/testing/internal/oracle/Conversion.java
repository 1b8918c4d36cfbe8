package dev.footfall.testing.internal.oracle;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order, an amendment of one, a refund that found none, or a goal. */
final class Conversion {
  /** The row that fixes the time, session and touches. */
  final Event first;

  final @Nullable String goal;

  /** The order that it amends. */
  final @Nullable Conversion amended;

  /** The rows that add to it, which leaves out reloaded receipts. */
  final List<Event> rows = new ArrayList<>();

  // An amendment's are those of its order.
  @Nullable Event trigger;
  @Nullable String user;

  /** The events whose touches share it, oldest first. */
  List<Event> touches = List.of();

  Conversion(Event first, @Nullable String goal, @Nullable Conversion amended) {
    this.first = first;
    this.goal = goal;
    this.amended = amended;
  }

  /** The conversion whose trigger, user and touches are this one's. */
  Conversion origin() {
    return amended == null ? this : amended;
  }

  @Nullable String person() {
    return origin().user != null ? origin().user : first.visitor();
  }

  Touch lastTouch() {
    List<Event> path = origin().touches;
    return path.isEmpty() ? Touch.NONE : path.get(path.size() - 1).touch;
  }

  /** Whether its last touch was on another device. */
  boolean crossesDevices() {
    List<Event> path = origin().touches;
    String last = path.isEmpty() ? null : path.get(path.size() - 1).visitor();
    return last != null && first.visitor() != null && !last.equals(first.visitor());
  }

  List<Line> lines() {
    return Line.of(rows);
  }

  BigDecimal revenue() {
    return Money.sum(lines(), Line::revenue);
  }

  BigDecimal units() {
    return Money.sum(lines(), Line::quantity);
  }

  boolean isRefund() {
    return revenue().signum() < 0;
  }

  boolean isAfterSale() {
    return amended != null || isRefund();
  }

  boolean isOrder() {
    return goal == null && !isAfterSale();
  }
}
