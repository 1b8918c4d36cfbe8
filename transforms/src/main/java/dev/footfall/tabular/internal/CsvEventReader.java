package dev.footfall.tabular.internal;

import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;

/** Reads events from CSV. */
record CsvEventReader(SourceSettings settings) implements RowReader {
  @Override
  public void read(FileBytes file, RowSink sink) {
    String path = file.file().path();
    EventMapper mapper = new EventMapper(settings, path, sink);
    ColumnPlan plan = mapper.plan();
    CsvTable table =
        new CsvTable(
            path, TextLines.unpack(file), settings.textEncoding(), plan.wanted(), sink::warn);
    mapper.separatedBy(table.separator());
    int[] positions = plan.positionsIn(table.names(), path);

    for (CsvRow row : table.preview()) {
      mapper.learn(plan.rowOf(positions, row::value));
    }
    for (CsvRow row = table.next(); row != null; row = table.next()) {
      row.emit(mapper, positions, sink);
    }
    mapper.finishFile();
  }
}
