package dev.footfall.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads, in the same order, what an {@link Encoder} wrote. */
public final class Decoder {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final byte[] bytes;
  private int position;

  /** Reads from the start of the array, which is not copied. */
  public Decoder(byte[] bytes) {
    this(bytes, 0);
  }

  /** Reads from an offset in the array, which is not copied. */
  public Decoder(byte[] bytes, int offset) {
    this.bytes = bytes;
    this.position = offset;
  }

  /** Reads a byte as a number from 0 to 255. */
  public int readByte() {
    return bytes[position++] & 0xFF;
  }

  /** Reads what {@link Encoder#writeBoolean} wrote. */
  public boolean readBoolean() {
    return readByte() != 0;
  }

  /** Reads what {@link Encoder#writeLong} wrote. */
  public long readLong() {
    long folded = bytes[position] >= 0 ? bytes[position++] : readVarint();
    return (folded >>> 1) ^ -(folded & 1);
  }

  private long readVarint() {
    long folded = 0;
    int shift = 0;
    byte next;
    do {
      next = bytes[position++];
      folded |= (next & 0x7FL) << shift;
      shift += 7;
    } while (next < 0);
    return folded;
  }

  /** Reads what {@link Encoder#writeLong} wrote for an {@code int}. */
  public int readInt() {
    return Math.toIntExact(readLong());
  }

  /** Reads what {@link Encoder#writeFixedLong} wrote. */
  public long readFixedLong() {
    long value = (long) LONGS.get(bytes, position);
    position += Long.BYTES;
    return value;
  }

  /** Reads what {@link Encoder#writeDouble} wrote. */
  public double readDouble() {
    return Double.longBitsToDouble(readFixedLong());
  }

  /** Reads text that may be absent. */
  public @Nullable String readNullableString() {
    int length = readInt();
    if (length < 0) {
      return null;
    }
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  /** Reads text that cannot be absent. */
  public String readString() {
    return requireNonNull(readNullableString());
  }

  /** Reads a decimal that may be absent. */
  public @Nullable BigDecimal readNullableDecimal() {
    if (!readBoolean()) {
      return null;
    }
    int scale = readInt();
    return new BigDecimal(new BigInteger(readBytes()), scale);
  }

  /** Reads a decimal that cannot be absent. */
  public BigDecimal readDecimal() {
    return requireNonNull(readNullableDecimal());
  }

  /** Reads what {@link Encoder#writeBytes} wrote. */
  public byte[] readBytes() {
    return readRaw(readInt());
  }

  /** Reads a known number of bytes. */
  public byte[] readRaw(int length) {
    Objects.checkFromIndexSize(position, length, bytes.length);
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  /** Reads what {@link Encoder#writeList} wrote. The list cannot be changed. */
  public <T extends @Nullable Object> List<T> readList(Function<Decoder, T> reader) {
    int count = readInt();
    if (count == 0) {
      return List.of();
    }
    List<T> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      values.add(reader.apply(this));
    }
    return Collections.unmodifiableList(values);
  }

  /** How many bytes come before the next one of the given value. */
  public int distanceTo(byte value) {
    int end = position;
    while (bytes[end] != value) {
      end++;
    }
    return end - position;
  }

  /** Passes over bytes. */
  public void skip(int length) {
    position += length;
  }

  /** The offset in the array of the next byte. */
  public int position() {
    return position;
  }
}
