package dev.footfall.parquet.internal;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Compresses pages directly, because Parquet's own factory starts Hadoop, which is slow. */
final class ZstdPages implements BytesInputCompressor {
  private static final int LEVEL = 1;

  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    ByteBuffer plain = page.toByteBuffer(HeapByteBufferAllocator.getInstance(), unused -> {});
    byte[] packed = new byte[Math.toIntExact(Zstd.compressBound(plain.remaining()))];
    try (ZstdCompressCtx compressor = new ZstdCompressCtx().setLevel(LEVEL)) {
      int start = plain.arrayOffset() + plain.position();
      int length =
          compressor.compressByteArray(
              packed, 0, packed.length, plain.array(), start, plain.remaining());
      return BytesInput.from(packed, 0, length);
    }
  }

  @Override
  public CompressionCodecName getCodecName() {
    return CompressionCodecName.ZSTD;
  }

  @Override
  public void release() {
    // Nothing is held between pages.
  }
}
