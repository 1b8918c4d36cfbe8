package dev.footfall.enriched.internal;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.ObjIntConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/**
 * The records that Snowplow's collector and Enrich write when they compress: zstd or gzip around a
 * version byte, a byte for the items' own format, and then each item after its length in four
 * bytes.
 */
public final class PackedRecords {
  /** The most bytes that a record may unpack to. */
  public static final int LARGEST = 128 << 20;

  private static final int MOST_ITEMS = 250_000;
  private static final int VERSION = 1;

  private PackedRecords() {}

  /** No Thrift struct and no UTF-8 text starts as either compression does. */
  public static boolean isPacked(byte[] record) {
    return isGzip(record) || ZstdUtils.matches(record, record.length);
  }

  /**
   * Gives each item with its length, holding one at a time. Of one that is longer than {@code
   * longest}, only that many bytes are given.
   *
   * @throws BadRowException before any item if the record is damaged or past a limit (which is a
   *     {@link RejectReason#LONG_ROW}); after the whole items if its last is cut short
   */
  public static void unpack(byte[] record, int longest, ObjIntConsumer<byte[]> items) {
    // A first pass keeps nothing: a checksum, like the total size, is known only at the end.
    walk(record, 0, (start, length) -> {});
    if (!walk(record, longest, items)) {
      throw new BadRowException(RejectReason.MALFORMED, "the compressed record is cut short");
    }
  }

  /** Whether the record ends where an item does. */
  @CanIgnoreReturnValue
  private static boolean walk(byte[] record, int longest, ObjIntConsumer<byte[]> items) {
    InputStream packed = new ByteArrayInputStream(record);
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(
                isGzip(record)
                    ? new GZIPInputStream(packed)
                    : new ZstdInputStreamNoFinalizer(packed, RecyclingBufferPool.INSTANCE)))) {
      int version = in.readUnsignedByte();
      in.skipNBytes(1);
      if (version != VERSION) {
        throw new IOException("its format has the version " + version + ", not " + VERSION);
      }
      long total = 0;
      int count = 0;
      for (int first = in.read(); first >= 0; first = in.read()) {
        int length = Ints.fromBytes((byte) first, in.readByte(), in.readByte(), in.readByte());
        total += length;
        if (length <= 0) {
          throw new IOException("it declares an item of " + length + " bytes");
        } else if (total > LARGEST || ++count > MOST_ITEMS) {
          throw new BadRowException(
              RejectReason.LONG_ROW,
              "a compressed record may unpack to at most 128 MiB and 250,000 items");
        }
        byte[] start = in.readNBytes(Math.min(length, longest));
        in.skipNBytes(length - start.length);
        items.accept(start, length);
      }
      return true;
    } catch (EOFException e) {
      return false;
    } catch (IOException e) {
      throw new BadRowException(
          RejectReason.MALFORMED, "the compressed record cannot be read: " + e.getMessage());
    }
  }

  private static boolean isGzip(byte[] record) {
    return GzipCompressorInputStream.matches(record, record.length);
  }
}
