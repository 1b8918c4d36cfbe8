package dev.footfall.source.internal;

import dev.footfall.event.LineItem;
import dev.footfall.event.internal.Decimals;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds up the lines of an order that one row holds. */
public final class LineSums {
  private LineSums() {}

  /** Null if no line has the part; a {@link BadRowException} if no table could hold the sum. */
  public static @Nullable BigDecimal of(
      List<LineItem> items, Function<LineItem, @Nullable BigDecimal> part) {
    BigDecimal sum = null;
    for (LineItem item : items) {
      BigDecimal value = part.apply(item);
      sum = value == null ? sum : Decimals.plus(value, sum);
    }
    if (sum != null && !Decimals.fits(sum)) {
      throw new BadRowException(
          RejectReason.BAD_NUMBER, "the order's total has over 12 whole digits");
    }
    return sum;
  }
}
