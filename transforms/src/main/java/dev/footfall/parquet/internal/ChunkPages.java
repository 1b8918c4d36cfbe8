package dev.footfall.parquet.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, each read and unpacked when it is asked for. */
final class ChunkPages implements PageReader {
  private final ColumnChunkMetaData chunk;
  private final InputStream in;
  private final PageCodecs.Unpacker codec;
  private @Nullable PageHeader waiting;
  private long values;

  ChunkPages(ColumnChunkMetaData chunk, InputStream in) {
    this.chunk = chunk;
    this.in = in;
    this.codec = PageCodecs.of(chunk.getCodec());
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getValueCount();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      PageHeader header = nextHeader();
      if (header.getType() != PageType.DICTIONARY_PAGE) {
        waiting = header;
        return null;
      }
      DictionaryPageHeader page = header.getDictionary_page_header();
      return new DictionaryPage(
          unpack(stored(header), header.getUncompressed_page_size()),
          page.getNum_values(),
          encodingOf(page.getEncoding()));
    } catch (IOException e) {
      throw new ParquetDecodingException(e);
    }
  }

  @Override
  public @Nullable DataPage readPage() {
    try {
      while (values < chunk.getValueCount()) {
        PageHeader header = nextHeader();
        ByteBuffer stored = stored(header);
        if (header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2) {
          DataPage page =
              header.getType() == PageType.DATA_PAGE
                  ? first(header, stored)
                  : second(header, stored);
          values += page.getValueCount();
          if (page.getValueCount() > 0) {
            return page;
          }
        }
      }
      return null;
    } catch (IOException e) {
      throw new ParquetDecodingException(e);
    }
  }

  private DataPage first(PageHeader header, ByteBuffer stored) throws IOException {
    DataPageHeader page = header.getData_page_header();
    return new DataPageV1(
        unpack(stored, header.getUncompressed_page_size()),
        page.getNum_values(),
        header.getUncompressed_page_size(),
        null,
        encodingOf(page.getRepetition_level_encoding()),
        encodingOf(page.getDefinition_level_encoding()),
        encodingOf(page.getEncoding()));
  }

  /** In version 2 of a page, the levels come first and are never packed. */
  private DataPage second(PageHeader header, ByteBuffer stored) throws IOException {
    DataPageHeaderV2 page = header.getData_page_header_v2();
    int repetitions = page.getRepetition_levels_byte_length();
    int levels = repetitions + page.getDefinition_levels_byte_length();
    ByteBuffer data = stored.slice(levels, stored.limit() - levels);
    return DataPageV2.uncompressed(
        page.getNum_rows(),
        page.getNum_nulls(),
        page.getNum_values(),
        BytesInput.from(stored.slice(0, repetitions)),
        BytesInput.from(stored.slice(repetitions, levels - repetitions)),
        encodingOf(page.getEncoding()),
        page.isIs_compressed()
            ? unpack(data, header.getUncompressed_page_size() - levels)
            : BytesInput.from(data),
        null);
  }

  private PageHeader nextHeader() throws IOException {
    PageHeader header = waiting == null ? Util.readPageHeader(in) : waiting;
    waiting = null;
    return header;
  }

  private ByteBuffer stored(PageHeader header) throws IOException {
    if (header.getCompressed_page_size() > chunk.getTotalSize()) {
      throw new IOException("a page is larger than its column");
    }
    ByteBuffer bytes = PageBuffers.read(in, header.getCompressed_page_size());
    if (header.isSetCrc()) {
      CRC32 sum = new CRC32();
      sum.update(bytes.duplicate());
      if ((int) sum.getValue() != header.getCrc()) {
        throw new IOException("a page does not match its checksum");
      }
    }
    return bytes;
  }

  private BytesInput unpack(ByteBuffer packed, int size) throws IOException {
    return size == 0 ? BytesInput.empty() : BytesInput.from(codec.unpack(packed, size));
  }

  private static Encoding encodingOf(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }
}
