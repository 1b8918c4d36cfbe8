package dev.footfall.event.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Money and quantities, which tables hold as {@code decimal(18,6)}. */
public final class Decimals {
  public static final int SCALE = 6;
  public static final int PRECISION = 18;
  public static final BigDecimal ZERO = BigDecimal.ZERO.setScale(SCALE);

  private static final int LONGEST_TEXT = 64;

  private Decimals() {}

  /** Rounds half up to six places. */
  public static BigDecimal round(BigDecimal value) {
    return value.setScale(SCALE, RoundingMode.HALF_UP);
  }

  /** As {@link #round}, keeping a null. */
  public static @Nullable BigDecimal roundNullable(@Nullable BigDecimal value) {
    return value == null ? null : round(value);
  }

  /** The value in millionths, or the nearest that a long can hold. */
  public static long toMillionths(BigDecimal value) {
    return fits(value) ? round(value).unscaledValue().longValue() : value.signum() * Long.MAX_VALUE;
  }

  /** Whether a table can hold the value. */
  public static boolean fits(BigDecimal value) {
    return round(value).precision() <= PRECISION;
  }

  /** Reads a plain or scientific number; null if it is none, or if a table cannot hold it. */
  public static @Nullable BigDecimal parse(String text) {
    if (text.length() > LONGEST_TEXT) {
      return null;
    }
    try {
      BigDecimal value = new BigDecimal(text.strip());
      // Rounding 1e999999999 would take minutes.
      return Math.abs((long) value.scale()) <= LONGEST_TEXT && fits(value) ? round(value) : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Adds each value to the sum at its position, making the sums as many as the values. */
  public static void addEach(List<BigDecimal> sums, List<? extends @Nullable BigDecimal> values) {
    for (int i = 0; i < values.size(); i++) {
      if (i == sums.size()) {
        sums.add(ZERO);
      }
      sums.set(i, plus(sums.get(i), values.get(i)));
    }
  }

  /** Adds a value that may be missing. */
  public static BigDecimal plus(BigDecimal sum, @Nullable BigDecimal value) {
    return value == null ? sum : sum.add(value);
  }
}
