package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.files.Row;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.io.function.IOConsumer;

/** The rows of some of an output folder's tables, by local epoch day. */
final class Rows {
  private final Map<Table, ListMultimap<Integer, InputFile>> files = new EnumMap<>(Table.class);

  Rows(AnalyzedFolder folder, List<Table> tables) throws IOException {
    for (Table table : tables) {
      files.put(
          table,
          Multimaps.index(
              folder.filesOf(table), file -> Math.toIntExact(folder.dayOf(file).toEpochDay())));
    }
  }

  /** Those on which any of the tables has a file. */
  SortedSet<Integer> days() {
    SortedSet<Integer> days = new TreeSet<>();
    files.values().forEach(byDay -> days.addAll(byDay.keySet()));
    return days;
  }

  /** Shows a day's rows. A table that the folder lacks has none. */
  void forEach(Table table, int day, List<String> columns, IOConsumer<Row> consumer)
      throws IOException {
    Row.forEach(requireNonNull(files.get(table)).get(day), columns, consumer);
  }
}
