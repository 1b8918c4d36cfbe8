package dev.footfall.parquet.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one column of a row group, a batch of entries at a time. Parquet's own column reader
 * takes each value through a dozen calls, and makes an object of it; this fills arrays.
 */
final class ColumnBatches {
  /** The place of an entry that has no value. */
  static final int NULL = -1;

  private static final int BATCH = 512;

  /** For each entry of the batch, its levels and the place of its value in {@link #values}. */
  final int[] repetitions = new int[BATCH];

  final int[] definitions = new int[BATCH];
  final int[] places = new int[BATCH];

  StoredValues values;
  int size;

  private final ColumnDescriptor column;
  private final PrimitiveType type;
  private final PageReader pages;
  private final @Nullable StoredValues dictionary;
  private long leftInColumn;
  private int leftInPage;
  private ObjIntConsumer<int[]> pageRepetitions = ColumnBatches::leaveZeros;
  private ObjIntConsumer<int[]> pageDefinitions = ColumnBatches::leaveZeros;

  /** Gives the page's next values, and puts their places at the start of {@link #places}. */
  private IntFunction<StoredValues> pageValues;

  private @Nullable ValuesReader previous;

  ColumnBatches(ColumnDescriptor column, PageReader pages) {
    this.column = column;
    this.type = column.getPrimitiveType();
    this.pages = pages;
    this.leftInColumn = pages.getTotalValueCount();
    this.values = StoredValues.none(type);
    this.pageValues = count -> values;
    DictionaryPage page = pages.readDictionaryPage();
    this.dictionary =
        page == null
            ? null
            : StoredValues.dictionary(type, bufferOf(page.getBytes()), page.getDictionarySize());
  }

  boolean hasNext() {
    return leftInColumn > 0;
  }

  /** Moves to the next batch, which is never empty. */
  void next() {
    if (leftInPage == 0) {
      startPage();
    }
    size = Math.min(BATCH, leftInPage);
    leftInPage -= size;
    leftInColumn -= size;
    pageRepetitions.accept(repetitions, size);
    pageDefinitions.accept(definitions, size);
    int filled = column.getMaxDefinitionLevel();
    int present = 0;
    for (int i = 0; i < size; i++) {
      present += definitions[i] < filled ? 0 : 1;
    }
    if (present == 0) {
      Arrays.fill(places, 0, size, NULL);
      return;
    }
    values = pageValues.apply(present);
    for (int i = size - 1; i >= present; i--) {
      places[i] = definitions[i] < filled ? NULL : places[--present];
    }
  }

  private void startPage() {
    DataPage page = pages.readPage();
    if (page == null) {
      throw new ParquetDecodingException("a column has fewer rows than its group");
    }
    leftInPage = page.getValueCount();
    try {
      if (page instanceof DataPageV1 first) {
        ByteBuffer bytes = bufferOf(first.getBytes());
        pageRepetitions = levels(bytes, first.getRlEncoding(), ValuesType.REPETITION_LEVEL);
        pageDefinitions = levels(bytes, first.getDlEncoding(), ValuesType.DEFINITION_LEVEL);
        pageValues = values(bytes, first.getValueEncoding());
      } else {
        DataPageV2 second = (DataPageV2) page;
        pageRepetitions =
            runs(bufferOf(second.getRepetitionLevels()), column.getMaxRepetitionLevel());
        pageDefinitions =
            runs(bufferOf(second.getDefinitionLevels()), column.getMaxDefinitionLevel());
        pageValues = values(bufferOf(second.getData()), second.getDataEncoding());
      }
    } catch (IOException e) {
      throw new ParquetDecodingException(e);
    }
  }

  /** Reads the levels at a page's position, and moves that past them. */
  private ObjIntConsumer<int[]> levels(ByteBuffer page, Encoding encoding, ValuesType which)
      throws IOException {
    int highest =
        which == ValuesType.REPETITION_LEVEL
            ? column.getMaxRepetitionLevel()
            : column.getMaxDefinitionLevel();
    if (highest == 0) {
      return ColumnBatches::leaveZeros;
    } else if (encoding == Encoding.RLE) {
      int length = page.getInt();
      ByteBuffer runs = page.slice(page.position(), length);
      page.position(page.position() + length);
      return runs(runs, highest);
    }
    ValuesReader reader = encoding.getValuesReader(column, which);
    start(reader, page);
    return (into, count) -> {
      for (int i = 0; i < count; i++) {
        into[i] = reader.readInteger();
      }
    };
  }

  /** A level that can only be zero is not stored. */
  private static void leaveZeros(int[] levels, int count) {}

  private static ObjIntConsumer<int[]> runs(ByteBuffer bytes, int highest) {
    return highest == 0
        ? ColumnBatches::leaveZeros
        : new PackedIntegers(bytes, BytesUtils.getWidthFromMaxInt(highest))::read;
  }

  private IntFunction<StoredValues> values(ByteBuffer page, Encoding encoding) throws IOException {
    if (encoding.usesDictionary()) {
      // A page of nulls may have no bytes here, and its column no dictionary.
      int width = page.hasRemaining() ? Objects.checkIndex(page.get(), Integer.SIZE + 1) : 0;
      PackedIntegers numbers = new PackedIntegers(page, width);
      return count -> lookUp(numbers, count, requireNonNull(dictionary));
    } else if (encoding == Encoding.PLAIN) {
      if (type.getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN) {
        PackedIntegers bits = PackedIntegers.ofBits(page);
        return count -> lookUp(bits, count, StoredValues.flags(type));
      }
      return count -> inOrder(StoredValues.plain(type, page, count));
    }
    ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
    start(reader, page);
    if (previous != null && reader instanceof RequiresPreviousReader later) {
      // Writers before 2015 began a page with a prefix of the value before it (PARQUET-246).
      later.setPreviousReader(previous.getClass() == reader.getClass() ? previous : null);
    }
    previous = reader;
    return count -> inOrder(StoredValues.decoded(type, reader, count));
  }

  private void start(ValuesReader reader, ByteBuffer page) throws IOException {
    ByteBufferInputStream in = ByteBufferInputStream.wrap(page.slice());
    reader.initFromPage(leftInPage, in);
    page.position(page.limit() - in.available());
  }

  private StoredValues lookUp(PackedIntegers numbers, int count, StoredValues entries) {
    numbers.read(places, count);
    for (int i = 0; i < count; i++) {
      Objects.checkIndex(places[i], entries.size());
    }
    return entries;
  }

  private StoredValues inOrder(StoredValues read) {
    for (int i = 0; i < read.size(); i++) {
      places[i] = i;
    }
    return read;
  }

  private static ByteBuffer bufferOf(BytesInput input) {
    try {
      return input.toInputStream().slice(Math.toIntExact(input.size())).order(LITTLE_ENDIAN);
    } catch (IOException e) {
      throw new ParquetDecodingException(e);
    }
  }
}
