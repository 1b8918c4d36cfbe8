package dev.footfall.tabular.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Parses CSV rows that come one at a time, as from a queue. It is for one thread. */
public final class CsvRecords {
  private final EventMapper mapper;
  private final CsvSplitter splitter;
  private final List<String> names;
  private final int[] positions;
  private final RowSink sink;

  /** Refuses a header that lacks a required column. */
  public CsvRecords(String header, SourceSettings settings, RowSink sink) {
    this.sink = sink;
    this.mapper = new EventMapper(settings, null, sink);
    TextLines lines =
        new TextLines(
            "--header",
            new ByteArrayInputStream(header.getBytes(UTF_8)),
            Encoding.strict(UTF_8),
            sink::warn);
    CsvHeader found = CsvHeader.find("--header", lines, mapper.plan().wanted(), sink::warn);
    this.splitter = found.splitter();
    mapper.separatedBy(splitter.separator());
    this.names = found.names();
    this.positions = mapper.plan().positionsIn(names, "--header");
  }

  /** The first line of a file. */
  public static String headerOf(String path, SourceSettings settings) throws IOException {
    try (InputStream in = Storage.of(path).open(path)) {
      return requireNonNullElse(
          new TextLines(path, in, settings.textEncoding(), warning -> {}).next(), "");
    }
  }

  /** Gives a row to the sink, unless it is the header again. */
  public void parse(RawRow raw) {
    String text = raw.text();
    List<String> fields = splitter.split(text, () -> null);
    if (!names.equals(fields)) {
      CsvRow row =
          fields == null
              ? CsvRow.unclosed(raw.line(), text)
              : new CsvRow(raw.line(), text, fields, null).checkedAgainst(names.size());
      row.emit(mapper, positions, sink);
    }
  }
}
