package dev.footfall.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The distinct texts of a column, and which of them each value of the current page is. */
final class TextDictionary {
  @SuppressWarnings("deprecation") // It is the name in the first page format, which all can read.
  static final Encoding ENCODING = Encoding.PLAIN_DICTIONARY;

  private static final int BYTES_AN_ENTRY = 96;

  private final Object2IntOpenHashMap<String> numberOf = new Object2IntOpenHashMap<>();
  private final List<byte[]> entries = new ArrayList<>();
  private final PlainValues encoded = new PlainValues();
  private final IntArrayList numbers = new IntArrayList();
  private @Nullable String latest;
  private int latestNumber;

  @SuppressWarnings("ReferenceEquality") // A run of one object is common, and needs no lookup.
  void add(String text) {
    if (text != latest) {
      latest = text;
      latestNumber = numberOf.getOrDefault(text, -1);
      if (latestNumber < 0) {
        latestNumber = entries.size();
        numberOf.put(text, latestNumber);
        entries.add(text.getBytes(UTF_8));
        encoded.addBytes(entries.get(latestNumber));
      }
    }
    numbers.add(latestNumber);
  }

  /** The bytes of its page. */
  int size() {
    return encoded.size();
  }

  long memory() {
    return 3L * size()
        + (long) BYTES_AN_ENTRY * entries.size()
        + (long) Integer.BYTES * numbers.elements().length;
  }

  /** Ends a page that has values: gives their numbers, and notes the bounds of their texts. */
  BytesInput takeNumbers(Statistics<?> statistics) throws IOException {
    int[] all = numbers.elements();
    int count = numbers.size();
    BitSet used = new BitSet(entries.size());
    for (int i = 0; i < count; i++) {
      used.set(all[i]);
    }
    for (int number = used.nextSetBit(0); number >= 0; number = used.nextSetBit(number + 1)) {
      statistics.updateStats(Binary.fromConstantByteArray(entries.get(number)));
    }
    int bits = Math.max(1, BytesUtils.getWidthFromMaxInt(entries.size() - 1));
    BytesInput runs =
        used.cardinality() == 1
            ? Runs.ofOne(all[0], count, bits)
            : Runs.of(i -> all[i], count, bits);
    numbers.clear();
    return BytesInput.concat(BytesInput.from(new byte[] {(byte) bits}), runs);
  }

  DictionaryPage page() {
    return new DictionaryPage(encoded.view(), entries.size(), ENCODING);
  }
}
