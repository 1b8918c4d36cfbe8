package dev.footfall.enriched.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FileHead;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.Partitions;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.tabular.internal.CsvRow;
import dev.footfall.tabular.internal.CsvTable;
import dev.footfall.tabular.internal.TextCutter;
import dev.footfall.tabular.internal.TextLines;
import dev.footfall.tabular.internal.WantedColumn;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a file of Snowplow's enriched events: its own lines, a table with a header, or Parquet. */
public record EnrichedReader(SourceSettings settings) implements RowReader {
  private static final int HEADER_WITHIN_BYTES = 1 << 14;
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)(^|[\t,;|\"]) *(derived[ _-]?tstamp|domain[ _-]?userid) *([\t,;|\"]|$)",
          Pattern.MULTILINE);

  /** An export may do without these, but its tables then lack something. */
  private static final List<String> USUAL =
      List.of("app_id", "event_id", "domain_sessionid", "page_url", "tr_orderid", "tr_total");

  static final ImmutableList<String> NEEDED_NAMES =
      ImmutableList.of("derived_tstamp", "domain_userid", "event");

  private static final List<WantedColumn> NEEDED =
      NEEDED_NAMES.stream()
          .map(name -> WantedColumn.required(name, "Export it with the events."))
          .toList();

  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    String path = file.file().path();
    if (FileNames.isParquet(file.file())) {
      readParquet(path, sink);
      return;
    }
    InputStream text = TextLines.unpack(file);
    if (hasHeader(TextLines.peek(path, text, HEADER_WITHIN_BYTES))) {
      readTable(new CsvTable(path, text, settings.textEncoding(), NEEDED, sink::warn), path, sink);
    } else {
      EnrichedEvents events = new EnrichedEvents(EnrichedColumns.NAMES, settings, sink);
      TextLines lines = TextLines.of(file, text, settings.textEncoding(), sink);
      for (RawRow line = lines.nextRow(sink); line != null; line = lines.nextRow(sink)) {
        events.parse(line);
      }
    }
  }

  @Override
  public Cutter cutter(InputFile file) throws IOException {
    return FileNames.isParquet(file) || hasHeader(new FileHead(file).bytes())
        ? Cutter.NONE
        : TextCutter.ofLines(file, settings.charset());
  }

  private boolean hasHeader(byte[] head) {
    String start =
        Text.ofWhole(
            Arrays.copyOf(head, Math.min(head.length, HEADER_WITHIN_BYTES)), settings.charset());
    return HEADER.matcher(start).find() && start.lines().limit(1).noneMatch(EnrichedReader::isData);
  }

  private static boolean isData(String line) {
    return EnrichedEvents.isEvent(line) && !line.contains("\tplatform\t");
  }

  private void readParquet(String path, RowSink sink) throws IOException {
    try (ParquetSource source = new ParquetSource(path)) {
      TextCheck check =
          new TextCheck(path, new Encoding(UTF_8, settings.allowDamaged()), sink::warn);
      LakeRows rows = new LakeRows(source, Partitions.columns(settings.partition()), check);
      NEEDED.forEach(column -> column.positionIn(rows.names(), path));
      EnrichedEvents events = eventsOf(rows.names(), path, sink);
      while (source.next()) {
        events.parse(rows::cell, rows);
      }
    }
  }

  private EnrichedEvents eventsOf(List<String> names, String path, RowSink sink) {
    List<String> absent =
        Stream.concat(
                USUAL.stream(), Stream.ofNullable(settings.excludeBots() ? "useragent" : null))
            .filter(name -> positionOf(name, names, path) == WantedColumn.ABSENT)
            .toList();
    if (!absent.isEmpty()) {
      sink.warn(
          "Some files have no column "
              + String.join(", ", absent)
              + ", so their events have no such value.");
    }
    return new EnrichedEvents(standardNames(names, path), settings, sink);
  }

  private void readTable(CsvTable table, String path, RowSink sink) {
    EnrichedEvents events = eventsOf(table.names(), path, sink);
    for (CsvRow row = table.next(); row != null; row = table.next()) {
      BadRowException fault = row.fault();
      if (fault == null) {
        events.parse(row::value, row);
      } else {
        sink.reject(row, fault.reason(), fault.detail());
      }
    }
  }

  /** The names, with {@code Page URL} as {@code page_url}. */
  private static List<String> standardNames(List<String> written, String path) {
    List<String> names = new ArrayList<>(written);
    for (String name : EnrichedColumns.NAMES) {
      int position = positionOf(name, written, path);
      if (position != WantedColumn.ABSENT) {
        names.set(position, name);
      }
    }
    return names;
  }

  private static int positionOf(String name, List<String> written, String path) {
    return new WantedColumn(name, null, /* anySpelling= */ true).positionIn(written, path);
  }
}
