package dev.footfall.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A growing array of bytes in the compact encoding that {@link Decoder} reads. */
public final class Encoder {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int LONGEST_VARINT = 10;

  private byte[] bytes = new byte[128];
  private int size;

  /** Appends the low eight bits. */
  public void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  /** Appends one byte. */
  public void writeBoolean(boolean value) {
    writeByte(value ? 1 : 0);
  }

  /** Appends a number in as few bytes as its magnitude needs. */
  public void writeLong(long value) {
    long folded = (value << 1) ^ (value >> 63);
    if ((folded & ~0x7FL) == 0) {
      writeByte((int) folded);
    } else {
      writeVarint(folded);
    }
  }

  private void writeVarint(long folded) {
    reserve(LONGEST_VARINT);
    long rest = folded;
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  /** Appends eight big-endian bytes. */
  public void writeFixedLong(long value) {
    reserve(Long.BYTES);
    LONGS.set(bytes, size, value);
    size += Long.BYTES;
  }

  /** Replaces eight bytes that are already written. */
  public void setFixedLong(int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  /** Appends a double, bit for bit. */
  public void writeDouble(double value) {
    writeFixedLong(Double.doubleToLongBits(value));
  }

  /** Appends text, or its absence. */
  public void writeString(@Nullable String value) {
    if (value == null) {
      writeLong(-1);
    } else {
      writeBytes(value.getBytes(UTF_8));
    }
  }

  /** Appends a decimal with its scale, or its absence. */
  public void writeDecimal(@Nullable BigDecimal value) {
    writeBoolean(value != null);
    if (value != null) {
      writeLong(value.scale());
      writeBytes(value.unscaledValue().toByteArray());
    }
  }

  /** Appends an array with its length. */
  public void writeBytes(byte[] value) {
    writeLong(value.length);
    writeRaw(value, 0, value.length);
  }

  /** Appends bytes as they are, with no length. */
  public void writeRaw(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  /** Appends a list with its length. */
  public <T extends @Nullable Object> void writeList(Collection<T> values, Consumer<T> writer) {
    writeLong(values.size());
    if (!values.isEmpty()) {
      values.forEach(writer);
    }
  }

  /** How many bytes are written. */
  public int size() {
    return size;
  }

  /** The backing array, valid up to {@link #size} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  /** A copy of what is written. */
  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Forgets what is written and keeps the space. */
  public void clear() {
    size = 0;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      grow(more);
    }
  }

  private void grow(int more) {
    bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2));
  }
}
