package dev.footfall.testing.internal.oracle;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Amounts and quantities, at the six decimal places of the tables. */
final class Money {
  static final BigDecimal ZERO = round(BigDecimal.ZERO);
  static final BigDecimal ONE = round(BigDecimal.ONE);

  private Money() {}

  static @Nullable BigDecimal parse(@Nullable String text) {
    return text == null || text.isEmpty() ? null : round(new BigDecimal(text));
  }

  static BigDecimal round(BigDecimal amount) {
    return amount.setScale(6, RoundingMode.HALF_UP);
  }

  static <T> BigDecimal sum(Collection<T> things, Function<T, @Nullable BigDecimal> amountOf) {
    BigDecimal sum = ZERO;
    for (T thing : things) {
      BigDecimal amount = amountOf.apply(thing);
      sum = amount == null ? sum : sum.add(amount);
    }
    return sum;
  }
}
