package dev.footfall.parquet.internal;

import static org.apache.parquet.hadoop.ParquetFileWriter.MAGIC;

import com.google.common.io.ByteStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * Reads a file's footer. Parquet's own reader, before 1.18, fails on a whole file if one column has
 * a type that it does not know. Here such a column is read as it is stored.
 */
final class Footers {
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length;

  private Footers() {}

  static ParquetMetadata read(SeekableByteChannel in) throws IOException {
    long fileBytes = in.size();
    byte[] tail = readBefore(in, fileBytes, TAIL_BYTES);
    if (!Arrays.equals(tail, Integer.BYTES, TAIL_BYTES, MAGIC, 0, MAGIC.length)) {
      throw new IOException("it does not end as Parquet does");
    }
    byte[] stored = readBefore(in, fileBytes - TAIL_BYTES, BytesUtils.readIntLittleEndian(tail, 0));
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(stored));
    for (SchemaElement column : footer.getSchema()) {
      if (column.isSetLogicalType() && !column.getLogicalType().isSet()) {
        column.unsetLogicalType();
      }
    }
    return new ParquetMetadataConverter().fromParquetMetadata(footer);
  }

  private static byte[] readBefore(SeekableByteChannel in, long end, int length)
      throws IOException {
    if (length < 0 || length > end) {
      throw new IOException("it is shorter than its footer");
    }
    byte[] bytes = new byte[length];
    ByteStreams.readFully(new StoredInput(in, end - length), bytes);
    return bytes;
  }
}
