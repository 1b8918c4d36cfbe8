package dev.footfall.parquet.internal;

import dev.footfall.codec.internal.Hashes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.BitSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;

/**
 * The distinct texts of a column, and which of them each value of the current page is. It takes
 * many values at once: one at a time, nearly each would find it gone from the processor's cache.
 */
final class TextDictionary {
  @SuppressWarnings("deprecation") // It is the name in the first page format, which all can read.
  static final Encoding ENCODING = Encoding.PLAIN_DICTIONARY;

  private static final int BYTES_AN_ENTRY = 32;

  private final Long2IntOpenHashMap byHash = new Long2IntOpenHashMap();
  private final PlainValues entries = new PlainValues();
  private final IntArrayList offsets = new IntArrayList();
  private final IntArrayList numbers = new IntArrayList();

  /** Takes the values out of a buffer. */
  void addAll(PlainValues texts) {
    int number = -1;
    for (int at = 0; at < texts.size(); at = texts.endOf(at)) {
      number = isEntry(number, texts, at) ? number : numberOf(texts, at);
      numbers.add(number);
    }
    texts.clear();
  }

  private int numberOf(PlainValues texts, int at) {
    int start = PlainValues.startOf(at);
    int length = texts.endOf(at) - start;
    long hash = Hashes.of(texts.array(), start, length);
    int number = byHash.getOrDefault(hash, -1);
    if (!isEntry(number, texts, at)) {
      // Texts with one hash displace each other, which only costs a further entry.
      number = offsets.size();
      byHash.put(hash, number);
      offsets.add(entries.size());
      entries.addBytes(texts.array(), start, length);
    }
    return number;
  }

  private boolean isEntry(int number, PlainValues texts, int at) {
    return number >= 0 && entries.compare(offsets.getInt(number), texts, at) == 0;
  }

  /** The bytes of its page. */
  int size() {
    return entries.size();
  }

  long memory() {
    return entries.array().length
        + (long) BYTES_AN_ENTRY * offsets.size()
        + (long) Integer.BYTES * numbers.elements().length;
  }

  /** Ends a page that has values: gives their numbers, and notes the bounds of their texts. */
  BytesInput takeNumbers(Statistics<?> statistics) throws IOException {
    int[] all = numbers.elements();
    int count = numbers.size();
    BitSet used = new BitSet(offsets.size());
    for (int i = 0; i < count; i++) {
      used.set(all[i]);
    }
    for (int number = used.nextSetBit(0); number >= 0; number = used.nextSetBit(number + 1)) {
      statistics.updateStats(entries.binaryAt(offsets.getInt(number)));
    }
    int bits = Math.max(1, BytesUtils.getWidthFromMaxInt(offsets.size() - 1));
    BytesInput runs =
        used.cardinality() == 1
            ? Runs.ofOne(all[0], count, bits)
            : Runs.of(i -> all[i], count, bits);
    numbers.clear();
    return BytesInput.concat(BytesInput.from(new byte[] {(byte) bits}), runs);
  }

  DictionaryPage page() {
    return new DictionaryPage(entries.view(), offsets.size(), ENCODING);
  }
}
