package dev.footfall.adobe.internal;

import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import java.io.IOException;
import java.io.InputStream;

/** Parses hits that come one at a time, as from a queue. */
public final class HitRecords {
  private final HitParser parser;
  private final HitScanner scanner;

  /** Refuses a header that lacks a required column. */
  public HitRecords(Header header, Lookups lookups, SourceSettings settings, RowSink sink) {
    ColumnPicker columns = new ColumnPicker(new Feed("The header", header, lookups, null));
    this.parser = new HitParser(columns, settings, sink);
    this.scanner =
        new HitScanner(
            header.names().size(),
            columns.picked(),
            new HitText(
                "A record", settings.textEncoding(), /* fromSpreadsheet= */ false, sink::warn));
  }

  /** Gives the sink each row in a record: usually one, and none if it is blank. */
  public void parse(InputStream record, String source, long line) throws IOException {
    scanner.start(record, source, line);
    for (HitRow row = scanner.next(); row != null; row = scanner.next()) {
      parser.parse(row);
    }
  }
}
