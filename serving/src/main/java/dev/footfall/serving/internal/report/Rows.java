package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.TableColumns;
import dev.footfall.options.internal.DayRange;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.InputFile;
import dev.footfall.table.internal.Table;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of an output folder's tables on some days. */
record Rows(AnalyzedFolder folder, DayRange days) {
  /** The current row. Columns are counted in the order in which they were asked for. */
  static final class Row {
    private final ParquetSource source;
    private final int[] positions;
    private final int account;
    private final int day;

    private Row(TableColumns file, List<String> columns, int day) {
      this.source = file.row();
      this.account = file.column("account");
      this.positions = columns.stream().mapToInt(file::column).toArray();
      this.day = day;
    }

    String account() {
      return requireNonNull(source.text(account));
    }

    /** The local epoch day. */
    int day() {
      return day;
    }

    @Nullable String text(int column) {
      return source.text(positions[column]);
    }

    /** A count, or a flag as 0 or 1. */
    double count(int column) {
      return (double) source.integer(positions[column]);
    }

    double money(int column) {
      return count(column) / 1e6;
    }

    double real(int column) {
      return source.real(positions[column]);
    }
  }

  /** Shows each row to a consumer. A table that the folder lacks has none. */
  void forEach(Table table, List<String> columns, Consumer<Row> consumer) throws IOException {
    for (InputFile file : folder.filesOf(table)) {
      LocalDate day = AnalyzedFolder.dayOf(file.path());
      if (!day.isBefore(days.from()) && !day.isAfter(days.to())) {
        try (TableColumns chosen = new TableColumns(file)) {
          Row row = new Row(chosen, columns, (int) day.toEpochDay());
          while (chosen.next()) {
            consumer.accept(row);
          }
        }
      }
    }
  }
}
