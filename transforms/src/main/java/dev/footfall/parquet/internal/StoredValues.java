package dev.footfall.parquet.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.codec.Encoder;
import dev.footfall.source.internal.Text;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** A dictionary, or some neighbouring values of a column, as they are stored. None is null. */
final class StoredValues {
  private static final int INT96_BYTES = 12;
  private static final int MOST_REMEMBERED = 1 << 16;

  private final PrimitiveType type;

  /** A whole number, a double's bits, or where some bytes start and how many they are. */
  private final long[] numbers;

  private final ByteBuffer bytes;

  /** What a dictionary's entries mean, so that each is made once for all its rows. */
  private @Nullable Object @Nullable [] meanings;

  private StoredValues(PrimitiveType type, long[] numbers, ByteBuffer bytes) {
    this.type = type;
    this.numbers = numbers;
    this.bytes = bytes;
  }

  static StoredValues dictionary(PrimitiveType type, ByteBuffer page, int count) {
    Objects.checkIndex(count, page.remaining() + 1);
    StoredValues entries = plain(type, page.order(LITTLE_ENDIAN), count);
    if (count <= MOST_REMEMBERED && page.hasArray()) {
      entries.meanings = new Object[count];
    }
    return entries;
  }

  /** The next values of a little-endian page in the plain encoding. Bytes stay where they are. */
  static StoredValues plain(PrimitiveType type, ByteBuffer page, int count) {
    long[] numbers = new long[count];
    switch (type.getPrimitiveTypeName()) {
      case INT64, DOUBLE -> {
        page.asLongBuffer().get(numbers);
        page.position(page.position() + count * Long.BYTES);
      }
      case INT32 -> {
        for (int i = 0; i < count; i++) {
          numbers[i] = page.getInt();
        }
      }
      case FLOAT -> {
        for (int i = 0; i < count; i++) {
          numbers[i] = Double.doubleToRawLongBits(page.getFloat());
        }
      }
      default -> findBytes(type, page, numbers);
    }
    return new StoredValues(type, numbers, page);
  }

  private static void findBytes(PrimitiveType type, ByteBuffer page, long[] places) {
    PrimitiveTypeName storage = type.getPrimitiveTypeName();
    int length = storage == PrimitiveTypeName.INT96 ? INT96_BYTES : type.getTypeLength();
    int at = page.position();
    for (int i = 0; i < places.length; i++) {
      if (storage == PrimitiveTypeName.BINARY) {
        length = page.getInt(at);
        at += Integer.BYTES;
      }
      places[i] = place(Objects.checkFromIndexSize(at, length, page.limit()), length);
      at += length;
    }
    page.position(at);
  }

  /** The next values of a page in any other encoding, which Parquet's library reads. */
  static StoredValues decoded(PrimitiveType type, ValuesReader page, int count) {
    long[] numbers = new long[count];
    Encoder bytes = new Encoder();
    for (int i = 0; i < count; i++) {
      numbers[i] =
          switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> page.readBoolean() ? 1 : 0;
            case INT32 -> page.readInteger();
            case INT64 -> page.readLong();
            case FLOAT -> Double.doubleToRawLongBits(page.readFloat());
            case DOUBLE -> Double.doubleToRawLongBits(page.readDouble());
            default -> append(page.readBytes().getBytesUnsafe(), bytes);
          };
    }
    return new StoredValues(type, numbers, ByteBuffer.wrap(bytes.array()));
  }

  static StoredValues none(PrimitiveType type) {
    return new StoredValues(type, new long[0], ByteBuffer.allocate(0));
  }

  /** The two booleans, as a dictionary. */
  static StoredValues flags(PrimitiveType type) {
    return new StoredValues(type, new long[] {0, 1}, ByteBuffer.allocate(0));
  }

  private static long append(byte[] value, Encoder out) {
    out.writeRaw(value, 0, value.length);
    return place(out.size() - value.length, value.length);
  }

  private static long place(int start, int length) {
    return (long) start << Integer.SIZE | length;
  }

  PrimitiveType type() {
    return type;
  }

  int size() {
    return numbers.length;
  }

  long integer(int index) {
    return numbers[index];
  }

  double real(int index) {
    return Double.longBitsToDouble(numbers[index]);
  }

  byte[] bytes(int index) {
    byte[] copy = new byte[lengthOf(index)];
    bytes.get(startOf(index), copy);
    return copy;
  }

  /** With {@link Text#DAMAGE} where the bytes are not UTF-8. */
  String text(int index) {
    return bytes.hasArray()
        ? Text.of(bytes.array(), bytes.arrayOffset() + startOf(index), lengthOf(index), UTF_8)
        : Text.of(bytes(index), 0, lengthOf(index), UTF_8);
  }

  /** See {@link ParquetValues#of}. */
  @Nullable Object meaning(int index) {
    @Nullable Object[] known = meanings;
    if (known == null) {
      return ParquetValues.of(this, index);
    } else if (known[index] == null) {
      known[index] = ParquetValues.of(this, index);
    }
    return known[index];
  }

  private int startOf(int index) {
    return (int) (numbers[index] >>> Integer.SIZE);
  }

  private int lengthOf(int index) {
    return (int) numbers[index];
  }
}
