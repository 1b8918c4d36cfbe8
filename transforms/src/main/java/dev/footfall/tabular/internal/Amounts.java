package dev.footfall.tabular.internal;

import dev.footfall.event.internal.Decimals;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.Signs;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of a table's row, and the currency that is written beside them. */
final class Amounts {
  /** A JSON number, whose mark is a point whatever the file's strings have. */
  record JsonNumber(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private final ColumnPlan plan;
  private final NumberParser json = new NumberParser();
  private NumberParser numbers;
  private @Nullable String unit;

  Amounts(ColumnPlan plan, NumberParser numbers) {
    this.plan = plan;
    this.numbers = numbers;
  }

  NumberParser numbers() {
    return numbers;
  }

  void readWith(NumberParser parser) {
    numbers = parser;
  }

  void startRow() {
    unit = null;
  }

  /** An amount of money, whose sign or code must agree with the row's others. */
  @Nullable BigDecimal money(@Nullable Object[] row, Field field) {
    BigDecimal amount = number(row, field.ordinal());
    String written = row[field.ordinal()] instanceof String ? numbers.unit() : null;
    if (written != null) {
      checkAgree(written, unit);
      unit = unit == null || Signs.isSign(unit) ? written : unit;
    }
    return amount;
  }

  /** The row's currency, once its money is read: the one that it names, else its amounts' own. */
  @Nullable String currency(@Nullable String named) {
    if (named == null) {
      return Signs.codeIfSure(unit);
    }
    checkAgree(named, unit);
    return Signs.codeIfSure(named.toUpperCase(Locale.ROOT));
  }

  private static void checkAgree(String one, @Nullable String other) {
    if (other != null && !Signs.agree(one, other)) {
      throw new BadRowException(
          RejectReason.CURRENCY, "the row has amounts in " + one + " and in " + other);
    }
  }

  @Nullable BigDecimal number(@Nullable Object[] row, int slot) {
    Object value = row[slot];
    if (value == null) {
      return null;
    }
    BigDecimal parsed =
        value instanceof BigDecimal typed
            ? typed
            : (value instanceof JsonNumber ? json : numbers)
                .parse(plan.name(slot), value.toString());
    return parsed == null ? null : checked(plan.name(slot), parsed);
  }

  static BigDecimal checked(String column, BigDecimal value) {
    if (!Decimals.fits(value)) {
      throw BadRowException.of(
          RejectReason.BAD_NUMBER,
          column,
          value.toString(),
          "a number of at most 12 digits before the point");
    }
    return value;
  }
}
