package dev.footfall.table.internal;

import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import java.math.BigDecimal;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A column, and how a row gives its value. With neither function, it tells whether the row is open.
 *
 * @param <R> what a row is made from
 */
public record ColumnValue<R>(
    Column column,
    @Nullable Function<R, ? extends @Nullable Object> object,
    @Nullable ToLongFunction<R> number) {

  public static <R> ColumnValue<R> ofObject(
      Column column, Function<R, ? extends @Nullable Object> value) {
    return new ColumnValue<>(column, value, null);
  }

  public static <R> ColumnValue<R> ofLong(Column column, ToLongFunction<R> value) {
    return new ColumnValue<>(column, null, value);
  }

  public static <R> ColumnValue<R> isOpen() {
    return new ColumnValue<>(ColumnType.BOOLEAN.named("is_open"), null, null);
  }

  void write(R row, boolean open, Cells cells) {
    if (object == null) {
      if (number == null) {
        cells.flag(open);
      } else {
        cells.integer(number.applyAsLong(row));
      }
      return;
    }
    Object value = object.apply(row);
    if (value == null) {
      cells.missing();
    } else if (value instanceof String text) {
      cells.text(text);
    } else if (value instanceof BigDecimal amount) {
      cells.decimal(amount);
    } else if (value instanceof Boolean flag) {
      cells.flag(flag);
    } else if (value instanceof Double real) {
      cells.real(real);
    } else {
      cells.bytes((byte[]) value);
    }
  }
}
