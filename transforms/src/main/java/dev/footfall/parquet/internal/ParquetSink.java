package dev.footfall.parquet.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes one flat Parquet file, straight into its columns, with no record object between. */
public final class ParquetSink implements Cells, Closeable {
  /** The footer's key for the version of Footfall's tables. */
  public static final String VERSION_KEY = "footfall.table.version";

  public static final int VERSION = 2;

  private static final int PAGE_BYTES = 256 << 10;
  private static final long ROW_GROUP_BYTES = 32 << 20;
  private static final int LONGEST_STATISTIC = 64;
  private static final int ROWS_BETWEEN_CHECKS = 1024;

  private final List<Column> columns;
  private final boolean[] narrow;
  private final MessageType schema;
  private final ParquetProperties properties;
  private final OutputStream stream;
  private final ParquetFileWriter file;
  private @Nullable RowGroup group;
  private int column;
  private long rows;

  /** Creates the file. */
  public ParquetSink(String path, List<Column> columns) throws IOException {
    this.columns = columns;
    this.narrow = new boolean[columns.size()];
    ParquetProperties.Builder settings =
        ParquetProperties.builder()
            // The default factory is shared, and would give this file another file's dictionaries.
            .withValuesWriterFactory(new DefaultV1ValuesWriterFactory())
            .withPageSize(PAGE_BYTES)
            .withDictionaryPageSize(PAGE_BYTES)
            .withStatisticsTruncateLength(LONGEST_STATISTIC)
            .withSizeStatisticsEnabled(false);
    for (int i = 0; i < columns.size(); i++) {
      ColumnType type = columns.get(i).type();
      narrow[i] = type == ColumnType.INT;
      if (type != ColumnType.TEXT) {
        settings.withDictionaryEncoding(columns.get(i).name(), false);
      }
    }
    this.properties = settings.build();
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
            properties);
    file.start();
  }

  @Override
  public void missing() {
    next().writeNull(0, 0);
  }

  @Override
  public void bytes(byte[] value) {
    next().write(Binary.fromConstantByteArray(value), 0, 1);
  }

  @Override
  public void integer(long value) {
    if (narrow[column]) {
      next().write(Math.toIntExact(value), 0, 1);
    } else {
      next().write(value, 0, 1);
    }
  }

  @Override
  public void real(double value) {
    next().write(value, 0, 1);
  }

  @Override
  public void flag(boolean value) {
    next().write(value, 0, 1);
  }

  @Override
  public void endRow() {
    checkState(column == columns.size(), "a row has %s of %s values", column, columns.size());
    column = 0;
    RowGroup current = requireNonNull(group);
    current.values.endRecord();
    current.rows++;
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
    return group == null ? 0 : group.values.getAllocatedSize();
  }

  /** Writes out the rows so far. Call it between rows. */
  public void flushRowGroup() {
    RowGroup full = group;
    if (full == null) {
      return;
    }
    group = null;
    try {
      file.startBlock(full.rows);
      full.values.flush();
      full.pages.flushToFileWriter(file);
      file.endBlock();
      full.values.close();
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

  private ColumnWriter next() {
    if (group == null) {
      group = new RowGroup(schema, properties);
    }
    return group.writers[column++];
  }

  private static final class RowGroup {
    final ColumnChunkPageWriteStore pages;
    final ColumnWriteStore values;
    final ColumnWriter[] writers;
    long rows;

    RowGroup(MessageType schema, ParquetProperties properties) {
      pages =
          new ColumnChunkPageWriteStore(
              new ZstdPages(), schema, properties.getAllocator(), LONGEST_STATISTIC, true);
      values = properties.newColumnWriteStore(schema, pages);
      List<ColumnDescriptor> descriptors = schema.getColumns();
      writers = descriptors.stream().map(values::getColumnWriter).toArray(ColumnWriter[]::new);
    }
  }
}
