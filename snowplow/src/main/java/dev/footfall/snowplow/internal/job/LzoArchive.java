package dev.footfall.snowplow.internal.job;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lzo.LzopHadoopStreams;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.beam.sdk.util.VarInt;

/**
 * What the S3 loader writes as LZO: an lzop file of Elephant Bird's blocks. A block is a marker,
 * its length, and a Protocol Buffers message in which the records are field 3.
 */
final class LzoArchive extends FileRecords {
  /** Beside each archive lies a file of its blocks' offsets. */
  static final String INDEX = ".lzo.index";

  private static final byte[] MARKER = HexFormat.of().parseHex("29d8d50658cd4c29b2bc57992171bdff");
  private static final int LARGEST_BLOCK = 4 << 20;
  private static final int VERSION_TAG = 0x08;
  private static final int CLASS_TAG = 0x12;
  private static final int RECORD_TAG = 0x1a;

  private final CountingInputStream in;
  private final byte[] piece = new byte[1 << 16];
  private long blockEnd;

  LzoArchive(InputStream packed) throws IOException {
    this.in =
        new CountingInputStream(
            new BufferedInputStream(
                new LzopHadoopStreams(LARGEST_BLOCK).createInputStream(packed)));
  }

  static boolean isStart(byte[] bytes) {
    return HexFormat.of().formatHex(bytes).startsWith("894c5a4f");
  }

  @Override
  boolean read() throws IOException {
    try {
      while (in.getCount() < blockEnd || startBlock()) {
        if (readField()) {
          return true;
        }
      }
      return false;
    } catch (MalformedInputException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new IOException("its LZO does not unpack", e);
    }
  }

  private boolean startBlock() throws IOException {
    byte[] marker = in.readNBytes(MARKER.length);
    if (marker.length == 0) {
      return false;
    } else if (!Arrays.equals(marker, MARKER)) {
      throw new IOException(
          "its LZO does not hold the S3 loader's blocks; if it holds lines, unpack it");
    }
    long length = Integer.toUnsignedLong(Integer.reverseBytes(new DataInputStream(in).readInt()));
    blockEnd = in.getCount() + length;
    return true;
  }

  /** Whether it was a record. */
  private boolean readField() throws IOException {
    long tag = VarInt.decodeLong(in);
    long value = VarInt.decodeLong(in);
    if (tag == VERSION_TAG) {
      return false;
    } else if ((tag != CLASS_TAG && tag != RECORD_TAG)
        || value < 0
        || value > blockEnd - in.getCount()) {
      throw new IOException("a block in its LZO is malformed");
    }
    if (tag == CLASS_TAG) {
      in.skipNBytes(value);
      return false;
    }
    for (long left = value; left > 0; left -= piece.length) {
      int length = (int) Math.min(left, piece.length);
      ByteStreams.readFully(in, piece, 0, length);
      append(piece, 0, length);
    }
    return true;
  }
}
