package dev.footfall.ga4.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FileHead;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.tabular.internal.JsonMessages;
import dev.footfall.tabular.internal.TextLines;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Reads a file of the export. Its first bytes say whether it is Parquet, Avro or JSON. */
record ExportReader(SourceSettings settings) implements RowReader {
  private static final int MAGIC_BYTES = 4;

  static boolean isParquet(byte[] start) {
    return startsWith(start, "PAR1");
  }

  static boolean isAvro(byte[] start) {
    return startsWith(start, "Obj\1");
  }

  private static boolean startsWith(byte[] start, String magic) {
    return new String(start, 0, Math.min(start.length, MAGIC_BYTES), ISO_8859_1).equals(magic);
  }

  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    String path = file.file().path();
    byte[] start = TextLines.peek(path, file.stored(), MAGIC_BYTES);
    TextCheck check = new TextCheck(path, new Encoding(UTF_8, settings.allowDamaged()), sink::warn);
    if (isParquet(start)) {
      readParquet(file, check, sink);
      return;
    }
    JsonRow row = new JsonRow();
    ExportEvents events = new ExportEvents(row, settings, path, sink);
    if (isAvro(start)) {
      AvroRows.read(path, file.stored(), check, row.feeding(events));
    } else if (FileNames.isAvro(file.file())) {
      throw new UnusableInputException(path + " is not Avro. Fetch or export it again.");
    } else {
      JsonMessages.read(file, settings, sink, row.feeding(events));
    }
    events.finishFile();
  }

  @Override
  public Cutter cutter(InputFile file) throws IOException {
    byte[] start = new FileHead(file).bytes();
    if (isParquet(start)) {
      return ParquetSource.cutter(file);
    }
    return isAvro(start) ? Cutter.NONE : JsonMessages.cutter(file, settings);
  }

  private void readParquet(FileBytes file, TextCheck check, RowSink sink) throws IOException {
    String path = file.file().path();
    try (ParquetSource source = new ParquetSource(path)) {
      ParquetRows rows = new ParquetRows(source, check);
      if (!source.names().contains("event_timestamp") || !ParquetRows.hasParameters(source)) {
        throw new UnusableInputException(
            path
                + " lacks event_timestamp or the list event_params. Export GA4's whole table, or read this one with --format=parquet.");
      }
      ExportEvents events = new ExportEvents(rows, settings, path, sink);
      source.keepTo(file.part());
      rows.forEach(() -> events.parse(() -> {}, rows));
      events.finishFile();
    }
  }

  /** The day's earlier files go, but for those that still stand in the same export as this one. */
  @Override
  public boolean supersedes(PlannedInput input, InputFile earlier, @Nullable String delivery) {
    DayFile own = input.delivery() == null ? null : DayFile.of(input.file());
    if (own == null
        || !(own.delivery().equals(delivery) || own.intradayDelivery().equals(delivery))) {
      return false;
    }
    DayFile other = DayFile.of(earlier);
    try {
      return other == null || !other.export().equals(own.export()) || !earlier.standsAsListed();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
