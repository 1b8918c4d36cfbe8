package dev.footfall.behaviour.internal;

import dev.footfall.event.EventKind;
import dev.footfall.parquet.internal.ColumnValues;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.storage.internal.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some columns of each row group of a table's file. One that an older file lacks is empty. */
final class GroupColumns implements Closeable {
  /** The column that the files' folders name. */
  static final String DATE = "date";

  /** What {@code kind} is taken to be for a conversion that gives money back. */
  static final String REFUND = "refund";

  private final ParquetSource source;
  private final LocalDate day;
  private final Map<String, ColumnValues> columns = new HashMap<>();
  private int rows;

  GroupColumns(InputFile file, LocalDate day, Collection<String> wanted) throws IOException {
    this.source = new ParquetSource(file.path());
    this.day = day;
    Set<String> names = new HashSet<>(wanted);
    if (names.contains("kind")) {
      names.add("revenue");
    }
    source.select(names.stream().mapToInt(source.names()::indexOf).filter(at -> at >= 0).toArray());
  }

  /** Moves to the next group, and says whether there is one. */
  boolean next() {
    columns.clear();
    columns.putAll(source.nextGroup());
    if (columns.isEmpty()) {
      return false;
    }
    rows = columns.values().iterator().next().rows();
    ColumnValues kind = columns.get("kind");
    if (kind != null) {
      ColumnValues revenue = get("revenue");
      String conversion = EventKind.CONVERSION.label();
      kind.replace(
          row -> revenue.numberAt(row) < 0 && conversion.equals(kind.textOf(kind.codeAt(row))),
          REFUND);
    }
    return true;
  }

  int rows() {
    return rows;
  }

  ColumnValues get(String name) {
    return columns.computeIfAbsent(name, this::absent);
  }

  private ColumnValues absent(String name) {
    ColumnValues column = ColumnValues.empty(rows);
    if (name.equals(DATE)) {
      column.replace(row -> true, day.toString());
    }
    return column;
  }

  /** For each code of {@code account}, its name if it is the audience's. */
  @Nullable String[] accountsOf(Audience audience) {
    ColumnValues accounts = get("account");
    @Nullable String[] names = new String[accounts.codes()];
    for (int code = 0; code < names.length; code++) {
      String name = accounts.textOf(code);
      names[code] = audience.hasAccount(name) ? name : null;
    }
    return names;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
