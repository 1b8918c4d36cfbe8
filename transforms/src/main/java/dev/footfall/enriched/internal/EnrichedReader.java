package dev.footfall.enriched.internal;

import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.tabular.internal.CsvRow;
import dev.footfall.tabular.internal.CsvTable;
import dev.footfall.tabular.internal.TextLines;
import dev.footfall.tabular.internal.WantedColumn;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a file of Snowplow's enriched events: its own lines, or a table with a header. */
public record EnrichedReader(SourceSettings settings) implements RowReader {
  private static final int HEADER_WITHIN_BYTES = 1 << 14;
  private static final Pattern HEADER =
      Pattern.compile("(?i)(^|[\t,;|\"])derived_tstamp([\t,;|\"]|$)", Pattern.MULTILINE);
  private static final List<WantedColumn> NEEDED =
      Stream.of("derived_tstamp", "domain_userid", "event")
          .map(name -> WantedColumn.required(name, "Export it with the events."))
          .toList();

  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    String path = file.file().path();
    InputStream text = TextLines.unpack(file);
    String start = new String(TextLines.peek(path, text, HEADER_WITHIN_BYTES), settings.charset());
    if (HEADER.matcher(start).find() && start.lines().limit(1).noneMatch(EnrichedReader::isData)) {
      readTable(new CsvTable(path, text, settings.charset(), NEEDED, sink::warn), path, sink);
    } else {
      EnrichedEvents events = new EnrichedEvents(EnrichedColumns.NAMES, settings, sink);
      new TextLines(path, text, settings.charset(), sink::warn).forEachFilled(events::parse);
    }
  }

  private static boolean isData(String line) {
    return EnrichedEvents.isEvent(line) && !line.contains("\tplatform\t");
  }

  private void readTable(CsvTable table, String path, RowSink sink) {
    NEEDED.forEach(column -> column.positionIn(table.names(), path));
    EnrichedEvents events = new EnrichedEvents(table.names(), settings, sink);
    for (CsvRow row = table.next(); row != null; row = table.next()) {
      BadRowException fault = row.fault();
      if (fault == null) {
        events.parse(row.fields(), row);
      } else {
        sink.reject(row, fault.reason(), fault.detail());
      }
    }
  }
}
