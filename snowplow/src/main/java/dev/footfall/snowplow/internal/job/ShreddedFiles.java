package dev.footfall.snowplow.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.internal.shred.Shredder;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.storage.internal.Storage;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;

/** Writes lines to a file for each table. Past some tens of tables, the rest wait on disk. */
final class ShreddedFiles implements Closeable {
  private static final int MOST_OPEN = 32;

  private final UnaryOperator<String> newPath;
  private final Map<String, OutputStream> open = new HashMap<>();
  private final ExternalSorter waiting = new ExternalSorter(ExternalSorter.budgetPerCore() / 4);
  private final Encoder record = new Encoder();

  /** With what gives a table's new file its path. */
  ShreddedFiles(UnaryOperator<String> newPath) {
    this.newPath = newPath;
  }

  static String extension(String table) {
    return table.equals(EnrichPlan.BAD) || table.contains("/format=json/") ? ".jsonl" : ".tsv";
  }

  void write(String table, String line) {
    try {
      OutputStream file = open.get(table);
      if (file == null && open.size() >= MOST_OPEN) {
        record.clear();
        record.writeString(table);
        record.writeString(line);
        waiting.add(record);
        return;
      }
      file = file != null ? file : create(table);
      file.write(line.getBytes(UTF_8));
      file.write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes an event's atomic row and its entities. */
  void shred(String event) {
    Shredder.shred(event).forEach(row -> write("shredded/" + row.table(), row.line()));
  }

  /** Writes what waits, and closes every file. */
  void finish() throws IOException {
    for (RecordCursor sorted = waiting.sorted(); sorted.next(); ) {
      Decoder in = sorted.decoder();
      String table = in.readString();
      if (!open.containsKey(table)) {
        closeFiles();
      }
      write(table, in.readString());
    }
    closeFiles();
  }

  @Override
  public void close() throws IOException {
    try (waiting) {
      closeFiles();
    }
  }

  private OutputStream create(String table) throws IOException {
    String path = newPath.apply(table);
    OutputStream file = new BufferedOutputStream(Storage.of(path).create(path), 1 << 16);
    open.put(table, file);
    return file;
  }

  private void closeFiles() throws IOException {
    Closeable[] files = open.values().toArray(Closeable[]::new);
    open.clear();
    IOUtils.close(files);
  }
}
