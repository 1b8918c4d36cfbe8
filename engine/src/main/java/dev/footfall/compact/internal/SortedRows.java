package dev.footfall.compact.internal;

import com.google.common.primitives.Bytes;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.table.internal.DeferredRows;
import dev.footfall.table.internal.Staging;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * The rows of some files of any table, in bounded memory. They come out by account, visitor and
 * their first time, as far as the table has those, and otherwise in the order that they came.
 */
final class SortedRows implements Closeable {
  private static final List<String> SORTED_BY = List.of("account", "visitor_id");
  private static final byte END_OF_TEXT = 0;
  private static final int ROWS_BETWEEN_CHECKS = 64;

  private final DeferredRows sorter = new DeferredRows();
  private final Encoder key = new Encoder();
  private List<Column> columns = List.of();
  private int[] texts = {};
  private int time = -1;
  private long rows;

  /** Adds a file's rows, unless it has other columns than the first file. Says whether it did. */
  boolean addIfAlike(String path) throws IOException {
    try (ParquetSource source = new ParquetSource(path)) {
      // A small file cannot tell whether its text repeats. Parquet drops a useless dictionary.
      List<Column> own =
          source.columns().stream()
              .map(one -> one.type() == ColumnType.ID ? ColumnType.TEXT.named(one.name()) : one)
              .toList();
      if (columns.isEmpty()) {
        columns = own;
        texts =
            SORTED_BY.stream()
                .mapToInt(name -> own.indexOf(ColumnType.TEXT.named(name)))
                .filter(position -> position >= 0)
                .toArray();
        time = own.stream().map(Column::type).toList().indexOf(ColumnType.INSTANT);
      } else if (!columns.equals(own)) {
        return false;
      }
      while (source.next()) {
        writeKey(source);
        source.copyTo(sorter.start(key));
      }
      return true;
    }
  }

  private void writeKey(ParquetSource row) {
    key.clear();
    for (int position : texts) {
      byte[] text = row.bytes(position);
      if (text != null) {
        int end = Bytes.indexOf(text, END_OF_TEXT);
        key.writeRaw(text, 0, end < 0 ? text.length : end);
      }
      key.writeByte(END_OF_TEXT);
    }
    key.writeFixedLong(time < 0 ? 0 : row.integer(time) ^ Long.MIN_VALUE);
    key.writeFixedLong(rows++);
  }

  private void skipKey(Decoder row) {
    for (int i = 0; i < texts.length; i++) {
      row.skip(row.distanceTo(END_OF_TEXT) + 1);
    }
    row.skip(2 * Long.BYTES);
  }

  /**
   * Stages files of at least a size, but for the last.
   *
   * @param staged is shown each file's path and its number of rows
   */
  void write(Staging staging, long targetBytes, ObjLongConsumer<String> staged) throws IOException {
    try (Output out = new Output(staging, targetBytes, staged)) {
      sorter.replayByKey(
          row -> {
            skipKey(row);
            return out.forRow();
          });
      out.finish();
    }
  }

  @Override
  public void close() throws IOException {
    sorter.close();
  }

  /** The file that is being written. */
  private final class Output implements Closeable {
    private final Staging staging;
    private final long targetBytes;
    private final ObjLongConsumer<String> staged;
    private String path;
    private ParquetSink sink;

    Output(Staging staging, long targetBytes, ObjLongConsumer<String> staged) throws IOException {
      this.staging = staging;
      this.targetBytes = targetBytes;
      this.staged = staged;
      this.path = staging.newPath();
      this.sink = new ParquetSink(staging.resolve(path), columns);
    }

    Cells forRow() throws IOException {
      if (sink.rows() % ROWS_BETWEEN_CHECKS == 0 && sink.bufferedBytes() >= targetBytes) {
        sink.flushRowGroup();
      }
      if (sink.storedBytes() >= targetBytes) {
        finish();
        path = staging.newPath();
        sink = new ParquetSink(staging.resolve(path), columns);
      }
      return sink;
    }

    void finish() throws IOException {
      sink.close();
      staged.accept(path, sink.rows());
    }

    /** Frees what a failure left open. */
    @Override
    public void close() throws IOException {
      sink.abandon();
    }
  }
}
