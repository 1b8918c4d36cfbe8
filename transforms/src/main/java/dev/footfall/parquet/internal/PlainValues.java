package dev.footfall.parquet.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;

/** Values of one type in Parquet's plain encoding. A value of bytes is known by its offset. */
final class PlainValues {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private byte[] bytes = {};
  private int size;

  void addInt(int value) {
    reserve(Integer.BYTES);
    INTS.set(bytes, size, value);
    size += Integer.BYTES;
  }

  void addLong(long value) {
    reserve(Long.BYTES);
    LONGS.set(bytes, size, value);
    size += Long.BYTES;
  }

  void addBytes(byte[] source, int offset, int length) {
    addInt(length);
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  /** Where a value's own bytes begin. */
  static int startOf(int offset) {
    return offset + Integer.BYTES;
  }

  /** Where they end, which is the next value's offset. */
  int endOf(int offset) {
    return startOf(offset) + (int) INTS.get(bytes, offset);
  }

  /** The order of two values of bytes. */
  int compare(int offset, PlainValues others, int other) {
    return Arrays.compareUnsigned(
        bytes, startOf(offset), endOf(offset), others.bytes, startOf(other), others.endOf(other));
  }

  /** A value of bytes, which is valid until {@link #clear}. */
  Binary binaryAt(int offset) {
    return Binary.fromReusedByteArray(bytes, startOf(offset), endOf(offset) - startOf(offset));
  }

  /** The values so far, valid until the next is added. */
  BytesInput view() {
    return BytesInput.from(bytes, 0, size);
  }

  /** As {@link #view}, but starts anew, and notes their bounds. */
  BytesInput take(Statistics<?> statistics) {
    if (size > 0) {
      switch (statistics.type().getPrimitiveTypeName()) {
        case INT32, INT64 -> boundIntegers(statistics);
        case DOUBLE -> boundDoubles(statistics);
        default -> boundBytes(statistics);
      }
    }
    BytesInput values = view();
    clear();
    return values;
  }

  private void boundIntegers(Statistics<?> statistics) {
    LongSummaryStatistics bounds = new LongSummaryStatistics();
    if (statistics.type().getPrimitiveTypeName().javaType == int.class) {
      for (int at = 0; at < size; at += Integer.BYTES) {
        bounds.accept((int) INTS.get(bytes, at));
      }
      statistics.updateStats((int) bounds.getMin());
      statistics.updateStats((int) bounds.getMax());
    } else {
      for (int at = 0; at < size; at += Long.BYTES) {
        bounds.accept((long) LONGS.get(bytes, at));
      }
      statistics.updateStats(bounds.getMin());
      statistics.updateStats(bounds.getMax());
    }
  }

  private void boundDoubles(Statistics<?> statistics) {
    for (int at = 0; at < size; at += Double.BYTES) {
      statistics.updateStats(Double.longBitsToDouble((long) LONGS.get(bytes, at)));
    }
  }

  private void boundBytes(Statistics<?> statistics) {
    int least = 0;
    int greatest = 0;
    for (int at = 0; at < size; at = endOf(at)) {
      if (isBefore(at, least)) {
        least = at;
      } else if (isBefore(greatest, at)) {
        greatest = at;
      }
    }
    statistics.updateStats(binaryAt(least));
    statistics.updateStats(binaryAt(greatest));
  }

  /** Ids mostly differ in their first byte. */
  private boolean isBefore(int one, int other) {
    boolean haveBytes = endOf(one) > startOf(one) && endOf(other) > startOf(other);
    int order = haveBytes ? Byte.compareUnsigned(bytes[startOf(one)], bytes[startOf(other)]) : 0;
    return (order != 0 ? order : compare(one, this, other)) < 0;
  }

  private void reserve(int length) {
    if (bytes.length - size < length) {
      grow(length);
    }
  }

  private void grow(int length) {
    bytes = Arrays.copyOf(bytes, Math.addExact(Math.max(64, size), Math.addExact(size, length)));
  }
}
