package dev.footfall.ingest.parquet.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.footfall.codec.Encoder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A row group's pages and metadata, for a place in a file. Making it leaves the buffers as they
 * are.
 */
final class EncodedGroup {
  private static final List<Encoding> ENCODINGS = List.of(Encoding.PLAIN, Encoding.RLE);

  final RowGroup metadata;

  private final Iterator<Layout.Leaf> leaves;
  private final ZstdCompressCtx compressor;
  private final Encoder plain;
  private final List<Page> pages = new ArrayList<>();
  private long end;

  /** The encoder is scratch space. */
  EncodedGroup(
      Layout layout, ColumnBuffer rows, long start, ZstdCompressCtx compressor, Encoder plain)
      throws IOException {
    this.leaves = layout.leaves.iterator();
    this.compressor = compressor;
    this.plain = plain;
    this.end = start;
    this.metadata = new RowGroup(new ArrayList<>(), 0, rows.count).setFile_offset(start);
    addFields(layout.shape, rows, Levels.ofRows(rows.count));
    metadata.setTotal_compressed_size(end - start);
  }

  /** The place in the file after its last page. */
  long end() {
    return end;
  }

  void writeTo(OutputStream file) throws IOException {
    for (Page page : pages) {
      file.write(page.header());
      file.write(page.body());
    }
  }

  private void addFields(Shape group, @Nullable ColumnBuffer buffer, Levels levels)
      throws IOException {
    for (int i = 0; i < group.children().size(); i++) {
      add(group.children().get(i), buffer == null ? null : buffer.children[i], levels);
    }
  }

  private void add(Shape field, @Nullable ColumnBuffer buffer, Levels parent) throws IOException {
    Levels levels = buffer == null ? parent : parent.optional(buffer.filled);
    if (field.kind().isLeaf()) {
      addColumn(buffer, buffer == null ? 0 : buffer.count, levels);
      return;
    }
    if (field.kind() != Kind.GROUP && buffer != null) {
      levels = levels.entries(buffer.lengths);
    }
    if (field.kind() == Kind.MAP) {
      addColumn(buffer, buffer == null ? 0 : buffer.lengths.intStream().sum(), levels);
    }
    addFields(field, buffer, levels);
  }

  private void addColumn(@Nullable ColumnBuffer buffer, int values, Levels levels)
      throws IOException {
    Layout.Leaf leaf = leaves.next();
    int widths = leaf.repetitionBits() * Byte.SIZE + leaf.definitionBits();
    Page page = buffer == null ? levels.emptyPages.get(widths) : null;
    if (page == null) {
      plain.clear();
      levels.writeTo(plain, leaf);
      if (buffer != null) {
        plain.writeRaw(buffer.values().array(), 0, buffer.values().limit());
      }
      page = Page.of(plain, levels.size(), compressor);
      if (buffer == null) {
        levels.emptyPages.put(widths, page);
      }
    }
    Type type = leaf.kind().stored();
    Statistics statistics = new Statistics().setNull_count(levels.size() - (long) values);
    if (buffer != null && buffer.least <= buffer.greatest) {
      statistics
          .setMin_value(bytesOf(buffer.least, type))
          .setMax_value(bytesOf(buffer.greatest, type));
    }
    long plainSize = page.header().length + (long) page.plainSize();
    metadata.addToColumns(
        new ColumnChunk(0)
            .setMeta_data(
                new ColumnMetaData(
                        type,
                        ENCODINGS,
                        leaf.path(),
                        page.codec(),
                        levels.size(),
                        plainSize,
                        page.size(),
                        end)
                    .setStatistics(statistics)));
    metadata.setTotal_byte_size(metadata.getTotal_byte_size() + plainSize);
    pages.add(page);
    end += page.size();
  }

  private static byte[] bytesOf(long value, Type type) {
    byte[] bytes =
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array();
    return type == Type.INT32 ? Arrays.copyOf(bytes, Integer.BYTES) : bytes;
  }
}
