package dev.footfall.serving.internal.report;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.internal.DayRange;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.files.Row;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** The rows of an output folder's tables on some days. */
record Rows(AnalyzedFolder folder, DayRange days) {
  /** Shows each row, with its local epoch day. A table that the folder lacks has none. */
  void forEach(Table table, List<String> columns, ObjIntConsumer<Row> consumer) throws IOException {
    for (InputFile file : folder.filesOf(table)) {
      LocalDate day = folder.dayOf(file);
      if (!day.isBefore(days.from()) && !day.isAfter(days.to())) {
        int epochDay = Math.toIntExact(day.toEpochDay());
        Row.forEach(List.of(file), columns, row -> consumer.accept(row, epochDay));
      }
    }
  }
}
