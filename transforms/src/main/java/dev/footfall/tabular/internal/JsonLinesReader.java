package dev.footfall.tabular.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.Set;

/** Reads events from a file of one JSON object a line. */
record JsonLinesReader(SourceSettings settings) implements RowReader {
  private static final int LINES_TO_FIND_THE_TIME = 10_000;

  @Override
  public void read(FileBytes file, RowSink sink) {
    String path = file.file().path();
    EventMapper mapper = new EventMapper(settings, path, sink);
    JsonLineParser parser = new JsonLineParser(mapper);
    TextLines lines = TextLines.of(file, TextLines.unpack(file), settings.textEncoding(), sink);
    boolean isFromTheStart = lines.number() == 0;
    long rows = 0;
    for (RawRow line = lines.nextRow(sink); line != null; line = lines.nextRow(sink)) {
      if (rows == 0 && isFromTheStart && line.text().strip().matches("\\[\\s*(\\{.*)?")) {
        throw new UnusableInputException(
            path + " is one JSON array. Write one object a line, as jq -c '.[]' does.");
      }
      parser.emit(line, sink);
      if (++rows == LINES_TO_FIND_THE_TIME && isFromTheStart) {
        checkSeen(parser, Field.EVENT_TIME.ordinal(), path, sink);
      }
    }
    Evidence evidence = sink.evidence();
    for (int slot = 0; slot < parser.plan().size(); slot++) {
      if (evidence == null) {
        checkSeen(parser, slot, path, sink);
      } else if (isNeeded(parser, slot)) {
        evidence.requireOfAnyPart("key " + slot, parser.hasSeen(slot));
      }
    }
    mapper.finishFile(sink);
  }

  @Override
  public Cutter cutter(InputFile file) throws IOException {
    return TextCutter.ofLines(file, settings.charset());
  }

  private static boolean isNeeded(JsonLineParser parser, int slot) {
    WantedColumn column = parser.plan().column(slot);
    return column != null && column.remedy() != null;
  }

  /** Writers leave out nulls, so a key that no line has is an error only if it looks mistyped. */
  private static void checkSeen(JsonLineParser parser, int slot, String path, RowSink sink) {
    if (!isNeeded(parser, slot) || parser.hasSeen(slot) || !parser.hasSeenKeys()) {
      return;
    }
    WantedColumn column = requireNonNull(parser.plan().column(slot));
    Set<String> unused = parser.unusedKeys();
    String message = column.missingFrom(unused, path);
    boolean essential = slot < ColumnPlan.FIRST_KEPT && Field.values()[slot].isRequired();
    if (essential || !Spelling.hint(column.name(), unused).isEmpty()) {
      throw new UnusableInputException(message);
    }
    sink.warn(message);
  }
}
