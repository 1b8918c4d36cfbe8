package dev.footfall.testing.internal.oracle;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A line of an order. */
record Line(@Nullable String product, @Nullable BigDecimal quantity, @Nullable BigDecimal revenue) {
  boolean isItem() {
    return product != null || quantity != null;
  }
}
