package dev.footfall.serving.internal.files;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.export.internal.TableColumns;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.tabular.internal.WantedColumn;
import it.unimi.dsi.fastutil.objects.Object2IntArrayMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The current row of a table's file, by column name. An absent value is null. */
public final class Row {
  /** Goes before a newer column's name, in a folder that had kept one of that name already. */
  private static final String RENAMED = "footfall_";

  private final String path;
  private final ParquetSource source;
  private final Object2IntMap<String> positions = new Object2IntArrayMap<>();

  private Row(String path, TableColumns file, List<String> columns) {
    this.path = path;
    this.source = file.row();
    positions.defaultReturnValue(WantedColumn.ABSENT);
    positions.put("account", file.column("account"));
    for (String column : columns) {
      String name = column.replace("?", "");
      if (name.equals(column)) {
        positions.put(name, file.column(name));
      } else if (file.has(RENAMED + name) || file.has(name)) {
        positions.put(name, file.column(file.has(RENAMED + name) ? RENAMED + name : name));
      }
    }
  }

  /**
   * Reads the account and some more columns, of which one whose name ends in {@code ?} may be
   * missing. Throws {@link ChangedException} if the files are replaced meanwhile.
   */
  public static void forEach(List<InputFile> files, List<String> columns, IOConsumer<Row> handler)
      throws IOException {
    ChangedException.guard(
        files,
        () -> {
          for (InputFile file : files) {
            try (TableColumns chosen = new TableColumns(file)) {
              Row row = new Row(file.path(), chosen, columns);
              while (chosen.next()) {
                handler.accept(row);
              }
            }
          }
          return files;
        });
  }

  /** Whether the file has a column that may be missing. */
  public boolean has(String column) {
    return positions.containsKey(column);
  }

  public String account() {
    return name("account");
  }

  /** The account, and the value of a column that names something in it. */
  Key key(String column) {
    return new Key(account(), name(column));
  }

  /** Text that cannot be absent. */
  String name(String column) {
    String text = text(column);
    if (text == null) {
      throw damaged("its " + column + " is null");
    }
    return text;
  }

  public @Nullable String text(String column) {
    Object value = value(column, Object.class);
    return value == null ? null : value.toString();
  }

  /** A number of any type, or zero. */
  BigDecimal number(String column) {
    return requireNonNullElse(value(column, BigDecimal.class), BigDecimal.ZERO);
  }

  /** A count, or a flag as 0 or 1, as {@code analyze} stores it. */
  public double count(String column) {
    return (double) source.integer(positions.getInt(column));
  }

  /** An amount of money, as near as a double comes. */
  public double money(String column) {
    return number(column).doubleValue();
  }

  /** A double, as {@code analyze} stores it. */
  public double real(String column) {
    return source.real(positions.getInt(column));
  }

  <T> @Nullable T value(String column, Class<T> type) {
    int position = positions.getInt(column);
    Object value = position == WantedColumn.ABSENT ? null : source.value(position);
    if (value != null && !type.isInstance(value)) {
      throw damaged("its " + column + " is of another type than Footfall writes");
    }
    return type.cast(value);
  }

  byte @Nullable [] bytes(String column) {
    int position = positions.getInt(column);
    return position == WantedColumn.ABSENT ? null : source.bytes(position);
  }

  UnusableInputException damaged(String why) {
    return new UnusableInputException(
        "Row %d of %s is damaged: %s. Restore the file from a backup, or write the table again."
            .formatted(source.rowNumber(), path, why));
  }
}
