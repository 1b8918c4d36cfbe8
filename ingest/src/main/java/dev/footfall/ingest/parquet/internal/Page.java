package dev.footfall.ingest.parquet.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.footfall.codec.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/**
 * A data page, which is all that a column has in a row group.
 *
 * @param plainSize of the body before it was compressed
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Page(byte[] header, byte[] body, int plainSize, CompressionCodec codec) {
  /** A frame would add more to a smaller body than it saves. */
  private static final int LEAST_COMPRESSED = 64;

  static Page of(Encoder plain, int entries, ZstdCompressCtx compressor) throws IOException {
    boolean compresses = plain.size() >= LEAST_COMPRESSED;
    byte[] body = compresses ? compressor.compress(plain.toByteArray()) : plain.toByteArray();
    CRC32 crc = new CRC32();
    crc.update(body);
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, plain.size(), body.length)
            .setCrc((int) crc.getValue())
            .setData_page_header(
                new DataPageHeader(entries, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
        header);
    return new Page(
        header.toByteArray(),
        body,
        plain.size(),
        compresses ? CompressionCodec.ZSTD : CompressionCodec.UNCOMPRESSED);
  }

  int size() {
    return header.length + body.length;
  }
}
