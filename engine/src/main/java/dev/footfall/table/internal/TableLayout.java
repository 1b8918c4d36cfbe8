package dev.footfall.table.internal;

import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.Column;
import dev.footfall.table.TableDefinition;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link TableDefinition}.
 *
 * @param rows gives the rows of a result; null if the result is itself the row
 * @param day the local epoch day of a row
 * @param <R> what a row is made from
 */
public record TableLayout<R>(
    String name,
    String outlet,
    @Nullable Function<Object, ? extends Iterable<R>> rows,
    ToIntFunction<R> day,
    List<ColumnValue<R>> values)
    implements TableDefinition {

  public static TableLayout<?> of(TableDefinition table) {
    return (TableLayout<?>) table;
  }

  @Override
  public List<String> columnNames() {
    return columns().stream().map(Column::name).toList();
  }

  TableLayout<R> namedForItsOutlet() {
    return new TableLayout<>(outlet, outlet, rows, day, values);
  }

  public List<Column> columns() {
    return values.stream().map(ColumnValue::column).toList();
  }

  /**
   * Writes the rows of one of its outlet's results, each to the cells that are given for its day.
   */
  @SuppressWarnings("unchecked") // The outlet's type was the row's when the table was defined.
  public void write(Object result, boolean open, IntFunction<Cells> start) {
    if (rows == null) {
      writeRow((R) result, open, start);
    } else {
      for (R row : rows.apply(result)) {
        writeRow(row, open, start);
      }
    }
  }

  private void writeRow(R row, boolean open, IntFunction<Cells> start) {
    Cells cells = start.apply(day.applyAsInt(row));
    for (int i = 0; i < values.size(); i++) {
      values.get(i).write(row, open, cells);
    }
    cells.endRow();
  }
}
