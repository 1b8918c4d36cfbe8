package dev.footfall.parquet.internal;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.footfall.source.UnusableInputException;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/** Unpacks pages directly, because Parquet's own factory starts Hadoop, which is slow. */
final class PageCodecs {
  private PageCodecs() {}

  /** Gives a page's plain bytes, of which it is told the number. */
  interface Unpacker {
    ByteBuffer unpack(ByteBuffer packed, int size) throws IOException;
  }

  static Unpacker of(CompressionCodecName codec) {
    return switch (codec) {
      case UNCOMPRESSED -> (packed, size) -> packed;
      case ZSTD -> PageCodecs::unpackZstd;
      case SNAPPY -> ofBlock(new SnappyDecompressor());
      case LZ4_RAW -> ofBlock(new Lz4Decompressor());
      case LZ4 -> PageCodecs::unpackLz4;
      case GZIP -> ofStream(GZIPInputStream::new);
      case BROTLI -> ofStream(BrotliInputStream::new);
      default ->
          throw new UnusableInputException(
              "is compressed with " + codec + ". Write it with snappy, zstd, gzip, brotli or lz4.");
    };
  }

  private static Unpacker ofBlock(Decompressor decompressor) {
    return (packed, size) -> {
      ByteBuffer plain = PageBuffers.allocate(size);
      decompressor.decompress(packed, plain);
      return plain.flip();
    };
  }

  private static Unpacker ofStream(IOFunction<InputStream, InputStream> unpacking) {
    return (packed, size) -> {
      try (InputStream in = unpacking.apply(ByteBufferInputStream.wrap(packed))) {
        return PageBuffers.read(in, size);
      }
    };
  }

  private static ByteBuffer unpackZstd(ByteBuffer packed, int size) throws IOException {
    if (!packed.hasArray() || !PageBuffers.fitsTheHeap(size)) {
      return ofStream(ZstdInputStreamNoFinalizer::new).unpack(packed, size);
    }
    byte[] plain = new byte[size];
    long length =
        Zstd.decompressByteArray(
            plain, 0, size, packed.array(), packed.arrayOffset(), packed.limit());
    return ByteBuffer.wrap(plain, 0, (int) length);
  }

  /** Under this one name, Hadoop's writers frame their blocks and older others write a bare one. */
  private static ByteBuffer unpackLz4(ByteBuffer packed, int size) throws IOException {
    // A frame starts with its length, whose first byte is small. No bare block starts so.
    boolean isFramed = packed.limit() > 8 && Integer.compareUnsigned(packed.getInt(0), size) <= 0;
    return (isFramed
            ? ofStream(new Lz4HadoopStreams(size)::createInputStream)
            : ofBlock(new Lz4Decompressor()))
        .unpack(packed, size);
  }
}
