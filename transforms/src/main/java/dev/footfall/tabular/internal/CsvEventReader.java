package dev.footfall.tabular.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import org.jspecify.annotations.Nullable;

/** Reads events from CSV. */
record CsvEventReader(SourceSettings settings) implements RowReader {
  @Override
  public void read(FileBytes file, RowSink sink) {
    String path = file.file().path();
    EventMapper mapper = new EventMapper(settings, sink::warn);
    ColumnPlan plan = mapper.plan();
    CsvTable table =
        new CsvTable(path, TextLines.unpack(file), settings.charset(), plan.wanted(), sink::warn);
    int[] positions = plan.positionsIn(table.names(), path);
    @Nullable Object[] slots = plan.newRow();
    for (CsvRow row : table.preview()) {
      fill(slots, row, positions);
      mapper.learn(slots);
    }
    for (CsvRow row = table.next(); row != null; row = table.next()) {
      BadRowException fault = row.fault();
      if (fault != null) {
        sink.reject(row, fault.reason(), fault.detail());
      } else {
        fill(slots, row, positions);
        mapper.emit(slots, row, sink);
      }
    }
    checkDecimalMark(path, table, mapper.numbers(), sink);
  }

  private static void fill(@Nullable Object[] slots, CsvRow row, int[] positions) {
    for (int slot = 0; slot < positions.length; slot++) {
      if (positions[slot] != WantedColumn.ABSENT) {
        slots[slot] = row.value(positions[slot]);
      }
    }
  }

  private static void checkDecimalMark(
      String path, CsvTable table, NumberParser numbers, RowSink sink) {
    String assumed = numbers.unconfirmed();
    if (assumed == null) {
      return;
    }
    String remedy = " Save it without thousands separators.";
    if (numbers.sawDecimalComma()) {
      throw new UnusableInputException(
          path + " has " + assumed + " and, far below it, decimal commas." + remedy);
    }
    // Semicolons are what spreadsheets write where a point separates thousands.
    if (table.separator() == ';') {
      sink.warn(path + ": " + assumed + " is read with a decimal point. Is it thousands?" + remedy);
    }
  }
}
