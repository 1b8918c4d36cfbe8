package dev.footfall.ingest.parquet.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdCompressCtx;
import com.google.common.collect.ImmutableList;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows of {@link Tape} to Parquet files of a target size, one table after another.
 *
 * <p>Parquet's own writers spend time on every column of every row, and set each column up for each
 * file. An XDM schema has hundreds of columns, of which a message fills a few, so this makes the
 * pages itself, and leaves to the library the levels' encoding and the metadata.
 */
public final class NestedWriter implements Closeable {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  private static final int LEVEL = 1;
  private static final long MOST_GROUP_BYTES = 64 << 20;

  /** The share of the target at which a file is full. */
  private static final double FULL = 0.9;

  private final long target;
  private final long groupBytes = Math.min(MOST_GROUP_BYTES, ExternalSorter.budgetPerCore() / 4);
  private final ZstdCompressCtx compressor = new ZstdCompressCtx().setLevel(LEVEL);
  private final Encoder scratch = new Encoder();
  private @Nullable OutputStream file;

  /** Where a table's files go. */
  public interface Destination {
    /** The path at which to write the next. */
    String newPath();

    /** Takes a file that is complete. */
    void written(String path, long rows);
  }

  /** With the size of a full file, in bytes. */
  public NestedWriter(long target) {
    this.target = target;
  }

  /** Starts a table, which must be finished before the next is started. */
  public Table table(Layout layout, Destination destination) {
    return new Table(layout, destination);
  }

  @Override
  public void close() throws IOException {
    compressor.close();
    IOUtils.close(file);
  }

  /** The files of one table. */
  public final class Table {
    private final Layout layout;
    private final Destination destination;
    private final List<RowGroup> groups = new ArrayList<>();
    private ColumnBuffer rows;
    private String path = "";
    private long position = MAGIC.length;

    /** What the file would come to if it ended here, footer and all. */
    private long size;

    private long tapeBytes;

    /**
     * Bytes of tape for each byte of file. It starts too low, so that the first try falls short.
     */
    private double packing = 1;

    private Table(Layout layout, Destination destination) {
      this.layout = layout;
      this.destination = destination;
      this.rows = new ColumnBuffer(layout.shape);
    }

    /** Adds the row at a decoder's position in an array. */
    public void add(Decoder row, byte[] tape) throws IOException {
      int start = row.position();
      rows.read(rows.count, row, tape);
      tapeBytes += row.position() - start;
      if (tapeBytes >= Math.min(groupBytes, (long) ((target - size) * packing))) {
        tryGroup();
      }
    }

    /** Writes what is left. */
    public void finish() throws IOException {
      if (rows.count > 0) {
        write(encode());
      }
      if (!groups.isEmpty()) {
        endFile();
      }
    }

    /** Only encoding tells the size, so a group that proves too small is left to grow. */
    private void tryGroup() throws IOException {
      EncodedGroup group = encode();
      long grown =
          group.end()
              + footer(ImmutableList.<RowGroup>builder().addAll(groups).add(group.metadata).build())
                  .length;
      packing = Math.max(1, (double) tapeBytes / (grown - size));
      if (grown >= FULL * target) {
        write(group);
        endFile();
      } else if (tapeBytes >= groupBytes) {
        write(group);
        size = grown;
      }
    }

    private EncodedGroup encode() throws IOException {
      return new EncodedGroup(layout, rows, position, compressor, scratch);
    }

    private void write(EncodedGroup group) throws IOException {
      if (file == null) {
        path = destination.newPath();
        file = Storage.of(path).create(path);
        file.write(MAGIC);
      }
      group.writeTo(file);
      groups.add(group.metadata);
      position = group.end();
      rows = new ColumnBuffer(layout.shape);
      tapeBytes = 0;
    }

    private void endFile() throws IOException {
      try (OutputStream ending = requireNonNull(file)) {
        file = null;
        byte[] footer = footer(groups);
        ending.write(footer);
        BytesUtils.writeIntLittleEndian(ending, footer.length);
        ending.write(MAGIC);
      }
      destination.written(path, rowsIn(groups));
      groups.clear();
      position = MAGIC.length;
      size = 0;
    }

    private byte[] footer(List<RowGroup> all) throws IOException {
      // Thrift writes a byte at a time.
      UnsynchronizedByteArrayOutputStream out = UnsynchronizedByteArrayOutputStream.builder().get();
      Util.writeFileMetaData(
          new FileMetaData(1, layout.elements, rowsIn(all), all)
              .setCreated_by("footfall")
              .setKey_value_metadata(
                  List.of(
                      new KeyValue(ParquetSink.VERSION_KEY)
                          .setValue(Integer.toString(ParquetSink.VERSION))))
              .setColumn_orders(
                  Collections.nCopies(
                      layout.leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
          out);
      return out.toByteArray();
    }
  }

  private static long rowsIn(List<RowGroup> groups) {
    return groups.stream().mapToLong(RowGroup::getNum_rows).sum();
  }
}
