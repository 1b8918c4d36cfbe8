package dev.footfall.parquet.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.github.luben.zstd.Zstd;
import com.google.common.primitives.Ints;
import dev.footfall.source.UnusableInputException;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/** Unpacks pages directly, because Parquet's own factory starts Hadoop, which is slow. */
final class PageCodecs implements CompressionCodecFactory {
  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    checkArgument(codec == CompressionCodecName.ZSTD, "pages are not written with %s", codec);
    return new ZstdPages();
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return switch (codec) {
      case UNCOMPRESSED -> (Unpacker) (packed, size) -> packed;
      case ZSTD -> (Unpacker) Zstd::decompress;
      case SNAPPY -> unpacker(new SnappyDecompressor());
      case LZ4_RAW -> unpacker(new Lz4Decompressor());
      case LZ4 -> (Unpacker) PageCodecs::unpackLz4;
      case GZIP -> ofStream(GZIPInputStream::new);
      case BROTLI -> ofStream(BrotliInputStream::new);
      default ->
          throw new UnusableInputException(
              "is compressed with " + codec + ". Write it with snappy, zstd, gzip, brotli or lz4.");
    };
  }

  @Override
  public void release() {
    // Nothing is held between pages.
  }

  private static Unpacker unpacker(Decompressor decompressor) {
    return (packed, size) -> {
      byte[] plain = new byte[size];
      int length = decompressor.decompress(packed, 0, packed.length, plain, 0, size);
      return length == size ? plain : Arrays.copyOf(plain, length);
    };
  }

  private static Unpacker ofStream(IOFunction<InputStream, InputStream> unpacking) {
    return (packed, size) -> {
      try (InputStream in = unpacking.apply(new ByteArrayInputStream(packed))) {
        return in.readNBytes(size);
      }
    };
  }

  /** Under this one name, Hadoop's writers frame their blocks and older others write a bare one. */
  private static byte[] unpackLz4(byte[] packed, int size) throws IOException {
    // A frame starts with its length, whose first byte is small. No bare block starts so.
    boolean isFramed =
        packed.length > 8 && Integer.compareUnsigned(Ints.fromByteArray(packed), size) <= 0;
    return (isFramed
            ? ofStream(new Lz4HadoopStreams(size)::createInputStream)
            : unpacker(new Lz4Decompressor()))
        .unpack(packed, size);
  }

  private interface Unpacker extends BytesInputDecompressor {
    byte[] unpack(byte[] packed, int size) throws IOException;

    @Override
    default BytesInput decompress(BytesInput page, int size) throws IOException {
      byte[] packed = page.toInputStream().readNBytes(Math.toIntExact(page.size()));
      return BytesInput.from(size == 0 ? new byte[0] : unpack(packed, size));
    }

    @Override
    default void decompress(ByteBuffer page, int packedSize, ByteBuffer plain, int size)
        throws IOException {
      byte[] packed = new byte[packedSize];
      page.get(packed);
      plain.put(unpack(packed, size));
    }

    @Override
    default void release() {
      // Nothing is held between pages.
    }
  }
}
