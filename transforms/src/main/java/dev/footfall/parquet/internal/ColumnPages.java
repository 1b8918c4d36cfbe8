package dev.footfall.parquet.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Makes the pages of one column of a row group. Parquet's own column writer takes each value
 * through a dozen calls; this puts it in an array, and leaves the rest to the end of the page. Each
 * value comes with its row in the group, and a row that is passed over is null.
 */
final class ColumnPages {
  private static final int PAGE_BYTES = 256 << 10;

  /** Texts wait for the dictionary until they are this large. */
  private static final int WAITING_BYTES = 64 << 10;

  private final PrimitiveType type;
  private final PageWriter pages;
  private final PlainValues plain = new PlainValues();
  private final BitSet nulls = new BitSet();
  private final BitSet flags = new BitSet();

  /** Null once it is full, as for a column that has none. */
  private @Nullable TextDictionary dictionary;

  private int firstRow;
  private int nextRow;
  private int values;

  ColumnPages(PrimitiveType type, PageWriter pages, boolean repeats) {
    this.type = type;
    this.pages = pages;
    this.dictionary = repeats ? new TextDictionary() : null;
  }

  void bytes(int row, byte[] value) {
    count(row);
    plain.addBytes(value, 0, value.length);
    if (plain.size() > (dictionary == null ? PAGE_BYTES : WAITING_BYTES)) {
      makeRoom();
    }
  }

  private void makeRoom() {
    if (dictionary == null) {
      endPage(nextRow);
    } else {
      dictionary.addAll(plain);
      if (dictionary.size() > PAGE_BYTES) {
        finish(nextRow);
      }
    }
  }

  void int32(int row, int value) {
    count(row);
    plain.addInt(value);
  }

  /** A double comes as its bits. */
  void int64(int row, long value) {
    count(row);
    plain.addLong(value);
  }

  void flag(int row, boolean value) {
    flags.set(values, value);
    count(row);
  }

  /** Roughly the memory that it holds. */
  long bufferedBytes() {
    return pages.getMemSize()
        + plain.array().length
        + (dictionary == null ? 0 : dictionary.memory());
  }

  /** Writes the rows before one, and the dictionary. Any later values are written without it. */
  void finish(int end) {
    endPage(end);
    if (dictionary != null && dictionary.size() > 0) {
      try {
        pages.writeDictionaryPage(dictionary.page());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    dictionary = null;
  }

  private void count(int row) {
    if (row > nextRow) {
      nulls.set(nextRow - firstRow, row - firstRow);
    }
    nextRow = row + 1;
    values++;
  }

  /** Writes a page of the rows before one. */
  void endPage(int end) {
    int rows = end - firstRow;
    if (rows == 0) {
      return;
    }
    nulls.set(nextRow - firstRow, rows);
    Statistics<?> statistics = Statistics.createStats(type);
    statistics.incrementNumNulls(rows - values);
    try {
      Encoding encoding = Encoding.PLAIN;
      BytesInput content;
      if (dictionary != null && values > 0) {
        dictionary.addAll(plain);
        encoding = TextDictionary.ENCODING;
        content = dictionary.takeNumbers(statistics);
      } else if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BOOLEAN) {
        content = takeFlags(statistics);
      } else {
        content = plain.take(statistics);
      }
      BytesInput levels =
          values == 0 || values == rows
              ? Runs.ofOne(values == 0 ? 0 : 1, rows, 1)
              : Runs.of(row -> nulls.get(row) ? 0 : 1, rows, 1);
      BytesInput page = BytesInput.concat(BytesInput.fromInt((int) levels.size()), levels, content);
      pages.writePage(page, rows, rows, statistics, Encoding.RLE, Encoding.RLE, encoding);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    nulls.clear();
    firstRow = end;
    nextRow = end;
    values = 0;
  }

  private BytesInput takeFlags(Statistics<?> statistics) {
    if (!flags.isEmpty()) {
      statistics.updateStats(true);
    }
    if (flags.cardinality() < values) {
      statistics.updateStats(false);
    }
    byte[] bits = Arrays.copyOf(flags.toByteArray(), (values + Byte.SIZE - 1) / Byte.SIZE);
    flags.clear();
    return BytesInput.from(bits);
  }
}
