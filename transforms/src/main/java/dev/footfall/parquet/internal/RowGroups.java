package dev.footfall.parquet.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A file's row groups, in order. Parquet's own reader loads a whole group, which may have any size.
 * Here only the columns that are asked for are read, a page at a time.
 */
final class RowGroups {
  /** What all of a group's columns may buffer together. */
  private static final int BUFFER_BYTES = 32 << 20;

  private static final int LEAST_BUFFER_BYTES = 64 << 10;

  private final SeekableByteChannel channel;
  private final ParquetMetadata footer;
  private int next;

  RowGroups(SeekableByteChannel channel) throws IOException {
    this.channel = channel;
    this.footer = Footers.read(channel);
  }

  FileMetaData getFileMetaData() {
    return footer.getFileMetaData();
  }

  List<BlockMetaData> getRowGroups() {
    return footer.getBlocks();
  }

  long getRecordCount() {
    return getRowGroups().stream().mapToLong(BlockMetaData::getRowCount).sum();
  }

  void skipNextRowGroup() {
    next++;
  }

  /** The next group that has rows; null after the last. */
  @Nullable PageReadStore readNextRowGroup() {
    while (next < getRowGroups().size()) {
      BlockMetaData group = getRowGroups().get(next++);
      if (group.getRowCount() > 0) {
        return pagesOf(group);
      }
    }
    return null;
  }

  private PageReadStore pagesOf(BlockMetaData group) {
    Map<ColumnPath, ColumnChunkMetaData> chunks =
        Maps.uniqueIndex(group.getColumns(), ColumnChunkMetaData::getPath);
    int share = Math.max(LEAST_BUFFER_BYTES, BUFFER_BYTES / Math.max(1, chunks.size()));
    return new PageReadStore() {
      @Override
      public PageReader getPageReader(ColumnDescriptor column) {
        ColumnChunkMetaData chunk = requireNonNull(chunks.get(ColumnPath.get(column.getPath())));
        int buffer = (int) Math.max(1, Math.min(share, chunk.getTotalSize()));
        return new ChunkPages(
            chunk,
            new BufferedInputStream(new StoredInput(channel, chunk.getStartingPos()), buffer));
      }

      @Override
      public long getRowCount() {
        return group.getRowCount();
      }
    };
  }
}
