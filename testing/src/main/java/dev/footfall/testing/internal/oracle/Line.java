package dev.footfall.testing.internal.oracle;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of an order. */
record Line(@Nullable String product, @Nullable BigDecimal quantity, @Nullable BigDecimal revenue) {
  static List<Line> of(List<Event> rows) {
    return rows.stream().flatMap(row -> row.lines.stream()).toList();
  }

  boolean isEmpty() {
    return !isItem() && revenue == null;
  }

  boolean isItem() {
    return product != null || quantity != null;
  }
}
