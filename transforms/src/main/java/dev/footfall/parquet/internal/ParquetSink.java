package dev.footfall.parquet.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes one flat Parquet file, straight into its columns, with no record object between. */
public final class ParquetSink implements Cells, Closeable {
  /** The footer's key for the version of Footfall's tables. */
  public static final String VERSION_KEY = "footfall.table.version";

  public static final int VERSION = 2;

  private static final long ROW_GROUP_BYTES = 32 << 20;
  private static final int PAGE_ROWS = 20_000;
  private static final int LONGEST_STATISTIC = 64;
  private static final int ROWS_BETWEEN_CHECKS = 1024;

  private final List<Column> columns;
  private final boolean[] narrow;
  private final MessageType schema;
  private final OutputStream stream;
  private final ParquetFileWriter file;
  private @Nullable RowGroup group;
  private int groupRows;
  private int column;
  private long rows;

  /** Creates the file. */
  public ParquetSink(String path, List<Column> columns) throws IOException {
    this.columns = columns;
    this.narrow = new boolean[columns.size()];
    for (int i = 0; i < columns.size(); i++) {
      narrow[i] = columns.get(i).type() == ColumnType.INT;
    }
    this.schema = ParquetSchemas.of(columns);
    this.stream = Storage.of(path).create(path);
    this.file =
        new ParquetFileWriter(
            new StoredOutput(stream),
            schema,
            ParquetFileWriter.Mode.CREATE,
            ROW_GROUP_BYTES,
            0,
            null,
            ParquetProperties.builder().withStatisticsTruncateLength(LONGEST_STATISTIC).build());
    file.start();
  }

  @Override
  public void missing() {
    column++;
  }

  @Override
  public void bytes(byte[] value) {
    next().bytes(groupRows, value);
  }

  @Override
  public void integer(long value) {
    if (narrow[column]) {
      next().int32(groupRows, Math.toIntExact(value));
    } else {
      next().int64(groupRows, value);
    }
  }

  @Override
  public void real(double value) {
    next().int64(groupRows, Double.doubleToLongBits(value));
  }

  @Override
  public void flag(boolean value) {
    next().flag(groupRows, value);
  }

  @Override
  public void endRow() {
    checkState(column == narrow.length, "a row has %s of %s values", column, narrow.length);
    column = 0;
    RowGroup open = group();
    if (++groupRows % PAGE_ROWS == 0) {
      Arrays.stream(open.writers).forEach(writer -> writer.endPage(groupRows));
    }
    if (++rows % ROWS_BETWEEN_CHECKS == 0 && bufferedBytes() > ROW_GROUP_BYTES) {
      flushRowGroup();
    }
  }

  /** How many rows are written. */
  public long rows() {
    return rows;
  }

  /** The size of the row groups that are written out. */
  public long storedBytes() throws IOException {
    return file.getPos();
  }

  /** Roughly the memory that {@link #flushRowGroup} would free. */
  public long bufferedBytes() {
    return group == null
        ? 0
        : Arrays.stream(group.writers).mapToLong(ColumnPages::bufferedBytes).sum();
  }

  /** Writes out the rows so far. Call it between rows. */
  public void flushRowGroup() {
    RowGroup full = group;
    if (full == null) {
      return;
    }
    group = null;
    try {
      file.startBlock(groupRows);
      Arrays.stream(full.writers).forEach(writer -> writer.finish(groupRows));
      groupRows = 0;
      full.pages.flushToFileWriter(file);
      file.endBlock();
      full.pages.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    try (stream) {
      flushRowGroup();
      file.end(Map.of(VERSION_KEY, Integer.toString(VERSION)));
    }
  }

  /** Closes the file unfinished, after a failure. */
  public void abandon() throws IOException {
    stream.close();
  }

  private ColumnPages next() {
    return group().writers[column++];
  }

  private RowGroup group() {
    if (group == null) {
      group = new RowGroup(schema, columns);
    }
    return group;
  }

  private static final class RowGroup {
    final ColumnChunkPageWriteStore pages;
    final ColumnPages[] writers;

    RowGroup(MessageType schema, List<Column> columns) {
      pages =
          new ColumnChunkPageWriteStore(
              new ZstdPages(),
              schema,
              HeapByteBufferAllocator.getInstance(),
              LONGEST_STATISTIC,
              true);
      List<ColumnDescriptor> descriptors = schema.getColumns();
      writers = new ColumnPages[columns.size()];
      for (int i = 0; i < writers.length; i++) {
        ColumnDescriptor column = descriptors.get(i);
        boolean repeats = columns.get(i).type() == ColumnType.TEXT;
        writers[i] =
            new ColumnPages(column.getPrimitiveType(), pages.getPageWriter(column), repeats);
      }
    }
  }
}
