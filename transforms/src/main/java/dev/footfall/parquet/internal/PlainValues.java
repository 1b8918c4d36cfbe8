package dev.footfall.parquet.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Values of one type in Parquet's plain encoding, and the least and greatest of them. */
final class PlainValues {
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private byte @Nullable [] first;
  private byte[] last = {};

  void addInt(int value) {
    roomFor(Integer.BYTES).putInt(value);
    bound(value);
  }

  void addLong(long value) {
    roomFor(Long.BYTES).putLong(value);
    bound(value);
  }

  /** The array must not change afterwards. */
  void addBytes(byte[] value) {
    roomFor(Integer.BYTES + value.length).putInt(value.length).put(value);
    if (first == null || isBefore(value, first)) {
      first = value;
    }
    if (isBefore(last, value)) {
      last = value;
    }
  }

  int size() {
    return bytes.position();
  }

  int capacity() {
    return bytes.capacity();
  }

  /** The values so far, valid until the next is added. */
  BytesInput view() {
    return BytesInput.from(bytes.array(), 0, size());
  }

  /** As {@link #view}, but starts anew, and notes their bounds. */
  BytesInput take(Statistics<?> statistics) {
    PrimitiveTypeName type = statistics.type().getPrimitiveTypeName();
    if (first != null) {
      statistics.updateStats(Binary.fromConstantByteArray(first));
      statistics.updateStats(Binary.fromConstantByteArray(last));
    } else if (type == PrimitiveTypeName.DOUBLE) {
      for (int at = 0; at < size(); at += Double.BYTES) {
        statistics.updateStats(bytes.getDouble(at));
      }
    } else if (size() > 0 && type == PrimitiveTypeName.INT32) {
      statistics.updateStats((int) least);
      statistics.updateStats((int) greatest);
    } else if (size() > 0) {
      statistics.updateStats(least);
      statistics.updateStats(greatest);
    }
    BytesInput values = view();
    bytes.clear();
    least = Long.MAX_VALUE;
    greatest = Long.MIN_VALUE;
    first = null;
    last = new byte[0];
    return values;
  }

  private void bound(long value) {
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }

  private static boolean isBefore(byte[] one, byte[] other) {
    return (one.length > 0 && other.length > 0 && one[0] != other[0])
        ? Byte.compareUnsigned(one[0], other[0]) < 0
        : Arrays.compareUnsigned(one, other) < 0;
  }

  private ByteBuffer roomFor(int length) {
    if (bytes.remaining() < length) {
      int capacity = Math.addExact(Math.max(64, size() / 2), Math.addExact(size(), length));
      bytes = ByteBuffer.allocate(capacity).order(LITTLE_ENDIAN).put(bytes.flip());
    }
    return bytes;
  }
}
