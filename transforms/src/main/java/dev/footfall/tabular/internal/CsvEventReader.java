package dev.footfall.tabular.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;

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

    for (CsvRow row : table.preview()) {
      mapper.learn(plan.rowOf(positions, row::value));
    }
    for (CsvRow row = table.next(); row != null; row = table.next()) {
      row.emit(mapper, positions, sink);
    }
    checkDecimalMark(path, table, mapper.numbers(), sink);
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
