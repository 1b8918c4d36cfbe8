package dev.footfall.testing.internal.oracle;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order, a refund or a goal. */
final class Conversion {
  /** The row that fixes the time, session and touches. */
  final Event first;

  final @Nullable String goal;

  /** The rows that add to it, which leaves out reloaded receipts. */
  final List<Event> rows = new ArrayList<>();

  @Nullable Event trigger;

  Conversion(Event first, @Nullable String goal) {
    this.first = first;
    this.goal = goal;
    if (goal == null) {
      rows.add(first);
    }
  }

  List<Line> lines() {
    return rows.stream().flatMap(row -> row.lines.stream()).toList();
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

  boolean isOrder() {
    return goal == null && !isRefund();
  }
}
