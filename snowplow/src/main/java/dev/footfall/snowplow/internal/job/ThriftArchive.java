package dev.footfall.snowplow.internal.job;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.snowplow.internal.payload.ThriftStruct;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;

/**
 * What the S3 loader gzips: Thrift structs, with a newline after each. They hold newlines too, so
 * each ends where its fields do. Bytes that are no struct are one record, up to the next that
 * starts as the file does.
 */
final class ThriftArchive extends FileRecords {
  /** A field's type and id, and the high bytes of its length. */
  static final int SIGNATURE_BYTES = 6;

  /** Collectors write the schema or the address first. */
  private static final Set<String> SIGNATURES = Set.of("0b7a69000000", "0b0064000000");

  private final InputStream in;
  private final byte[] signature;
  private byte[] buffer = new byte[1 << 18];
  private int start;
  private int end;
  private boolean hasEnded;

  ThriftArchive(InputStream in, byte[] signature) {
    this.in = in;
    this.signature = signature;
  }

  static boolean isStart(byte[] bytes) {
    return SIGNATURES.contains(HexFormat.of().formatHex(bytes));
  }

  @Override
  boolean read() throws IOException {
    while (has(1) && buffer[start] == '\n') {
      start++;
    }
    if (!has(1)) {
      return false;
    }
    int length = structLength();
    if (length > 0) {
      take(length);
    } else {
      do {
        take(1);
      } while (has(1) && !isAtSignature());
    }
    return true;
  }

  /** Negative if no struct within the limit starts here, or if it runs into the next. */
  private int structLength() throws IOException {
    int length = ThriftStruct.lengthAt(buffer, start, end);
    while (length < 0 && !hasEnded && end - start < Payloads.LARGEST) {
      has(Math.min(2 * (end - start), Payloads.LARGEST));
      length = ThriftStruct.lengthAt(buffer, start, end);
    }
    boolean isFollowed = length > 0 && has(length + 1);
    return isFollowed && buffer[start + length] != '\n' && buffer[start + length] != signature[0]
        ? -1
        : length;
  }

  private boolean isAtSignature() throws IOException {
    return has(SIGNATURE_BYTES)
        && Arrays.equals(buffer, start, start + SIGNATURE_BYTES, signature, 0, SIGNATURE_BYTES);
  }

  private void take(int length) {
    append(buffer, start, length);
    start += length;
  }

  /** Reads on until so many bytes are at hand, and says whether the file has them. */
  @CanIgnoreReturnValue
  private boolean has(int count) throws IOException {
    if (end - start < count && !hasEnded) {
      // Twice what is asked for, so that a run of damaged records does not move the bytes each
      // time.
      byte[] target = buffer.length < 2 * count ? new byte[2 * count] : buffer;
      System.arraycopy(buffer, start, target, 0, end - start);
      buffer = target;
      end -= start;
      start = 0;
      end += in.readNBytes(buffer, end, buffer.length - end);
      hasEnded = end < buffer.length;
    }
    return end - start >= count;
  }
}
