package dev.footfall.tabular.internal;

import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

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
    table.keepTo(file, settings.textEncoding(), sink);
    mapper.begin(file);
    for (CsvRow row = table.next(); row != null; row = table.next()) {
      row.emit(mapper, positions, sink);
    }
    mapper.finishFile(sink);
  }

  @Override
  public Cutter cutter(InputFile file) throws IOException {
    try (InputStream in = file.open()) {
      List<WantedColumn> wanted = new ColumnPlan(settings).wanted();
      return new CsvTable(file.path(), in, settings.textEncoding(), wanted, warning -> {})
          .cutter(file, settings.charset());
    }
  }
}
