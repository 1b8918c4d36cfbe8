package dev.footfall.tabular.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Spelling;
import java.util.Set;

/** Reads events from a file of one JSON object a line. */
record JsonLinesReader(SourceSettings settings) implements RowReader {
  private static final int LINES_TO_FIND_THE_TIME = 10_000;

  @Override
  public void read(FileBytes file, RowSink sink) {
    String path = file.file().path();
    EventMapper mapper = new EventMapper(settings, path, sink);
    JsonLineParser parser = new JsonLineParser(mapper);
    TextLines lines =
        new TextLines(path, TextLines.unpack(file), settings.textEncoding(), sink::warn);
    long rows = 0;
    for (RawRow line = lines.nextRow(sink); line != null; line = lines.nextRow(sink)) {
      if (rows == 0 && line.text().strip().matches("\\[\\s*(\\{.*)?")) {
        throw new UnusableInputException(
            path + " is one JSON array. Write one object a line, as jq -c '.[]' does.");
      }
      parser.emit(line, sink);
      if (++rows == LINES_TO_FIND_THE_TIME) {
        checkSeen(parser, Field.EVENT_TIME.ordinal(), path, sink);
      }
    }
    for (int slot = 0; slot < parser.plan().size(); slot++) {
      checkSeen(parser, slot, path, sink);
    }
    mapper.finishFile();
  }

  /** Writers leave out nulls, so a key that no line has is an error only if it looks mistyped. */
  private static void checkSeen(JsonLineParser parser, int slot, String path, RowSink sink) {
    WantedColumn column = parser.plan().column(slot);
    if (column == null
        || column.remedy() == null
        || parser.hasSeen(slot)
        || !parser.hasSeenKeys()) {
      return;
    }
    Set<String> unused = parser.unusedKeys();
    String message = column.missingFrom(unused, path);
    boolean essential = slot < ColumnPlan.FIRST_KEPT && Field.values()[slot].isRequired();
    if (essential || !Spelling.hint(column.name(), unused).isEmpty()) {
      throw new UnusableInputException(message);
    }
    sink.warn(message);
  }
}
