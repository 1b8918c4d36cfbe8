package dev.footfall.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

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
 * through a dozen calls; this puts it in an array, and leaves the rest to the end of the page.
 */
final class ColumnPages {
  private static final int PAGE_ROWS = 20_000;
  private static final int PAGE_BYTES = 256 << 10;

  private final PrimitiveType type;
  private final PageWriter pages;
  private final PlainValues plain = new PlainValues();
  private final BitSet nulls = new BitSet();
  private final BitSet flags = new BitSet();

  /** Null once it is full, as for a column that has none. */
  private @Nullable TextDictionary dictionary;

  private int rows;
  private int values;

  ColumnPages(PrimitiveType type, PageWriter pages, boolean repeats) {
    this.type = type;
    this.pages = pages;
    this.dictionary = repeats ? new TextDictionary() : null;
  }

  void missing() {
    nulls.set(rows);
    endRow();
  }

  void text(String value) {
    if (dictionary == null) {
      bytes(value.getBytes(UTF_8));
      return;
    }
    dictionary.add(value);
    boolean isFull = dictionary.size() > PAGE_BYTES;
    endValue();
    if (isFull) {
      finish();
    }
  }

  void bytes(byte[] value) {
    if (dictionary != null) {
      text(new String(value, UTF_8));
      return;
    }
    plain.addBytes(value);
    endValue();
    if (plain.size() > PAGE_BYTES) {
      writePage();
    }
  }

  void int32(int value) {
    plain.addInt(value);
    endValue();
  }

  /** A double comes as its bits. */
  void int64(long value) {
    plain.addLong(value);
    endValue();
  }

  void flag(boolean value) {
    flags.set(values, value);
    endValue();
  }

  /** Roughly the memory that it holds. */
  long bufferedBytes() {
    return pages.getMemSize() + plain.capacity() + (dictionary == null ? 0 : dictionary.memory());
  }

  /** Writes what waits, and the dictionary. Any later values are written without one. */
  void finish() {
    writePage();
    if (dictionary != null && dictionary.size() > 0) {
      try {
        pages.writeDictionaryPage(dictionary.page());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    dictionary = null;
  }

  private void endValue() {
    values++;
    endRow();
  }

  private void endRow() {
    if (++rows == PAGE_ROWS) {
      writePage();
    }
  }

  private void writePage() {
    if (rows == 0) {
      return;
    }
    Statistics<?> statistics = Statistics.createStats(type);
    statistics.incrementNumNulls(rows - values);
    try {
      Encoding encoding = Encoding.PLAIN;
      BytesInput content;
      if (dictionary != null && values > 0) {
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
    rows = 0;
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
