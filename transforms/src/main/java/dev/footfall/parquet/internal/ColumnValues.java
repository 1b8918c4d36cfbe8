package dev.footfall.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.codec.Encoder;
import dev.footfall.source.UnusableInputException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.apache.parquet.column.ColumnDescriptor;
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

  static ColumnValues read(ColumnDescriptor column, PageReader pages, int rows) {
    PrimitiveType type = column.getPrimitiveType();
    ColumnValues read =
        switch (type.getPrimitiveTypeName()) {
          case BINARY -> new ColumnValues(rows, null);
          case INT64, INT32, BOOLEAN -> new ColumnValues(rows, type);
          default ->
              throw new UnusableInputException(
                  "was not written by Footfall. Move it out of the folder.");
        };
    ColumnBatches batches = new ColumnBatches(column, pages);
    StoredValues coded = null;
    int[] codeOf = {};
    for (int row = 0; row < rows; row += batches.size) {
      batches.next();
      if (!batches.values.equals(coded)) {
        coded = batches.values;
        codeOf = read.add(coded);
      }
      for (int i = 0; i < batches.size; i++) {
        int place = batches.places[i];
        read.codes[row + i] = place == ColumnBatches.NULL ? NULL : codeOf[place];
      }
    }
    return read;
  }

  /** Gives the code of each value. */
  private int[] add(StoredValues stored) {
    int[] added = new int[stored.size()];
    for (int i = 0; i < added.length; i++) {
      if (numberType != null) {
        values.add(stored.integer(i));
      } else {
        addText(stored.bytes(i));
      }
      added[i] = values.size() - 1;
    }
    return added;
  }

  /** Leaves the text as the last value, which it may be already. */
  private void addText(byte[] text) {
    int last = values.size() - 1;
    if (last == NULL
        || !Arrays.equals(
            text, 0, text.length, texts.array(), (int) values.getLong(last - 1), texts.size())) {
      texts.writeRaw(text, 0, text.length);
      values.add(texts.size());
    }
  }

  /** Gives some rows of a column of text another value. */
  public void replace(IntPredicate rows, String text) {
    addText(text.getBytes(UTF_8));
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
