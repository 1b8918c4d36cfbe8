package dev.footfall.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.codec.Encoder;
import dev.footfall.source.UnusableInputException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * One column of a row group that Footfall wrote, all at once. Each row has the code of a value, so
 * that a test of the values is made once for all the rows that share one. Rows with one code are
 * equal, and equal neighbours nearly always have one code.
 */
public final class ColumnValues {
  /** The code of a row with no value. */
  public static final int NULL = 0;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final int[] codes;

  /** Null for text. */
  private final @Nullable PrimitiveType numberType;

  /** For each code its number, or where its text ends in {@link #texts}. */
  private final LongArrayList values = LongArrayList.of(0);

  private final Encoder texts = new Encoder();

  private ColumnValues(int rows, @Nullable PrimitiveType numberType) {
    this.codes = new int[rows];
    this.numberType = numberType;
  }

  /** A column of text with no value in any row. */
  public static ColumnValues empty(int rows) {
    return new ColumnValues(rows, null);
  }

  static ColumnValues read(ColumnDescriptor column, PageReader pages, int rows) throws IOException {
    PrimitiveType type = column.getPrimitiveType();
    ColumnValues read =
        new ColumnValues(
            rows, type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY ? null : type);
    DictionaryPage dictionary = pages.readDictionaryPage();
    if (dictionary != null) {
      int size = dictionary.getDictionarySize();
      read.readPlain(bytesOf(dictionary.getBytes()), 0, new int[size], size);
    }
    int[] levels = {};
    int[] present = {};
    for (int row = 0; row < rows; ) {
      DataPage page = pages.readPage();
      if (page.getValueCount() > levels.length) {
        levels = new int[page.getValueCount()];
        present = new int[levels.length];
      }
      read.readPage(ownPage(page, column), row, levels, present);
      row += page.getValueCount();
    }
    return read;
  }

  private static DataPageV1 ownPage(DataPage page, ColumnDescriptor column) {
    if (page instanceof DataPageV1 own
        && column.getMaxDefinitionLevel() == 1
        && own.getDlEncoding() == Encoding.RLE
        && (own.getValueEncoding().usesDictionary() || own.getValueEncoding() == Encoding.PLAIN)) {
      return own;
    }
    throw notOurs();
  }

  private static UnusableInputException notOurs() {
    return new UnusableInputException("was not written by Footfall. Move it out of the folder.");
  }

  private static byte[] bytesOf(BytesInput input) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(input.size())];
    IOUtils.readFully(input.toInputStream(), bytes);
    return bytes;
  }

  private void readPage(DataPageV1 page, int firstRow, int[] levels, int[] present)
      throws IOException {
    byte[] bytes = bytesOf(page.getBytes());
    int rows = page.getValueCount();
    PackedIntegers.read(bytes, Integer.BYTES, 1, levels, rows);
    int count = 0;
    for (int i = 0; i < rows; i++) {
      count += levels[i];
    }
    if (count == 0) {
      return;
    }
    int at = Integer.BYTES + (int) INTS.get(bytes, 0);
    int shift = 0;
    if (page.getValueEncoding().usesDictionary()) {
      PackedIntegers.read(bytes, at + 1, bytes[at], present, count);
      shift = 1; // The dictionary's values have the codes after NULL.
    } else {
      readPlain(bytes, at, present, count);
    }
    int next = 0;
    for (int i = 0; i < rows; i++) {
      if (levels[i] != 0) {
        codes[firstRow + i] = present[next++] + shift;
      }
    }
  }

  /** Adds values that are written out in full, and notes the code of each. */
  private void readPlain(byte[] bytes, int offset, int[] into, int count) {
    if (numberType == null) {
      readTexts(bytes, offset, into, count);
      return;
    }
    int first = values.size();
    values.size(first + count);
    long[] numbers = values.elements();
    switch (numberType.getPrimitiveTypeName()) {
      case INT64 -> {
        for (int i = 0; i < count; i++) {
          numbers[first + i] = (long) LONGS.get(bytes, offset + i * Long.BYTES);
        }
      }
      case INT32 -> {
        for (int i = 0; i < count; i++) {
          numbers[first + i] = (int) INTS.get(bytes, offset + i * Integer.BYTES);
        }
      }
      case BOOLEAN -> {
        for (int i = 0; i < count; i++) {
          numbers[first + i] = bytes[offset + i / Byte.SIZE] >> (i % Byte.SIZE) & 1;
        }
      }
      default -> throw notOurs();
    }
    for (int i = 0; i < count; i++) {
      into[i] = first + i;
    }
  }

  private void readTexts(byte[] bytes, int offset, int[] into, int count) {
    int last = 0;
    int lastEnd = 0;
    int at = offset;
    for (int i = 0; i < count; i++) {
      int start = at + Integer.BYTES;
      at = start + (int) INTS.get(bytes, at);
      if (i == 0 || !Arrays.equals(bytes, start, at, bytes, last, lastEnd)) {
        addText(bytes, start, at - start);
        last = start;
        lastEnd = at;
      }
      into[i] = values.size() - 1;
    }
  }

  private void addText(byte[] bytes, int offset, int length) {
    texts.writeRaw(bytes, offset, length);
    values.add(texts.size());
  }

  /** Gives some rows of a column of text another value. */
  public void replace(IntPredicate rows, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    addText(bytes, 0, bytes.length);
    for (int row = 0; row < codes.length; row++) {
      if (rows.test(row)) {
        codes[row] = values.size() - 1;
      }
    }
  }

  public int rows() {
    return codes.length;
  }

  /** How many codes there are, {@link #NULL} among them. */
  public int codes() {
    return values.size();
  }

  public int codeAt(int row) {
    return codes[row];
  }

  /** A row's number as it is stored; 0 if it has none. */
  public long numberAt(int row) {
    return values.getLong(codes[row]);
  }

  /** A code's value as text. A number has no trailing zeros, and a time is in ISO 8601. */
  public @Nullable String textOf(int code) {
    if (code == NULL) {
      return null;
    } else if (numberType == null) {
      int start = (int) values.getLong(code - 1);
      return new String(texts.array(), start, (int) values.getLong(code) - start, UTF_8);
    } else if (numberType.getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN) {
      return Boolean.toString(values.getLong(code) != 0);
    }
    Object value = ParquetValues.ofInteger(numberType, values.getLong(code));
    return value instanceof BigDecimal number
        ? number.stripTrailingZeros().toPlainString()
        : value.toString();
  }
}
