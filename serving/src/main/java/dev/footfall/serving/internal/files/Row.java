package dev.footfall.serving.internal.files;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.InputFile;
import dev.footfall.tabular.internal.WantedColumn;
import it.unimi.dsi.fastutil.objects.Object2IntArrayMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The current row of a served table's file, by column name. An absent value is null. */
final class Row {
  private final String path;
  private final ParquetSource source;
  private final Object2IntMap<String> positions = new Object2IntArrayMap<>();

  /** Is shown each row. */
  interface Handler {
    void accept(Row row) throws IOException;
  }

  private Row(String path, ParquetSource source) {
    this.path = path;
    this.source = source;
    positions.defaultReturnValue(WantedColumn.ABSENT);
  }

  /** Reads some columns of some files. One whose name ends in {@code ?} may be missing. */
  static void forEach(List<InputFile> files, List<String> columns, Handler handler)
      throws IOException {
    ChangedException.guard(
        files,
        () -> {
          for (InputFile file : files) {
            try (ParquetSource source = new ParquetSource(file.path())) {
              Row row = new Row(file.path(), source);
              row.select(columns);
              while (source.next()) {
                handler.accept(row);
              }
            }
          }
          return files;
        });
  }

  private void select(List<String> columns) {
    for (String column : columns) {
      String name = column.replace("?", "");
      String remedy = name.equals(column) ? "Move the file out of the folder." : null;
      int position = new WantedColumn(name, remedy, false).positionIn(source.names(), path);
      if (position != WantedColumn.ABSENT) {
        positions.put(name, position);
      }
    }
    source.select(positions.values().toIntArray());
  }

  /** The account, and the value of a column that names something in it. */
  Key key(String column) {
    return new Key(name("account"), name(column));
  }

  /** Text that cannot be absent. */
  String name(String column) {
    String text = text(column);
    if (text == null) {
      throw damaged("its " + column + " is null");
    }
    return text;
  }

  @Nullable String text(String column) {
    Object value = value(column, Object.class);
    return value == null ? null : value.toString();
  }

  /** A number, or zero. */
  BigDecimal number(String column) {
    return requireNonNullElse(value(column, BigDecimal.class), BigDecimal.ZERO);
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
    Blobs blobs = new Blobs();
    source.copyTo(blobs);
    int index = List.copyOf(positions.keySet()).indexOf(column);
    return index < 0 ? null : blobs.values.get(index);
  }

  UnusableInputException damaged(String why) {
    return new UnusableInputException(
        "Row %d of %s is damaged: %s. Restore the file from a backup, or write the table again."
            .formatted(source.rowNumber(), path, why));
  }

  /** Takes a row's selected values, of which it keeps those that are bytes. */
  private static final class Blobs implements Cells {
    final List<byte @Nullable []> values = new ArrayList<>();

    @Override
    public void bytes(byte[] value) {
      values.add(value);
    }

    @Override
    public void missing() {
      values.add(null);
    }

    @Override
    public void integer(long value) {
      missing();
    }

    @Override
    public void real(double value) {
      missing();
    }

    @Override
    public void flag(boolean value) {
      missing();
    }

    @Override
    public void endRow() {}
  }
}
