package dev.footfall.sort.internal;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;

/**
 * Records sorted where they lie, in their blocks. Each gets one {@code long} of its first five
 * bytes and its number, so most of the work is a sort of primitives. Only records that tie there,
 * such as one visitor's, are compared in full.
 */
final class MemoryRun implements RecordCursor {
  private static final int NUMBER_BITS = 24;
  private static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;
  private static final int PREFIX_BYTES = 5;

  /** Well short of what the numbers allow, since a whole block is added at a time. */
  private static final int MOST_RECORDS = NUMBER_MASK / 2;

  private static final int OVERHEAD_BYTES = 32;

  private final List<byte[]> blocks = new ArrayList<>();
  private final LongArrayList places = new LongArrayList();
  private final LongArrayList keys = new LongArrayList();
  private long bytes;

  /** The numbers of the records that share the current prefix, in order. */
  private int[] ties = new int[16];

  private int tieCount;
  private int tie;
  private int nextKey;
  private byte[] array = new byte[0];
  private int offset;

  void add(byte[] block) {
    for (int at = Block.LENGTH_BYTES; at <= block.length; ) {
      int length = Block.lengthOf(block, at);
      long prefix = 0;
      for (int i = 0; i < PREFIX_BYTES; i++) {
        prefix = prefix << Byte.SIZE | (i < length ? block[at + i] & 0xFF : 0);
      }
      keys.add((prefix << NUMBER_BITS | places.size()) ^ Long.MIN_VALUE);
      places.add((long) blocks.size() << Integer.SIZE | at);
      bytes += length + OVERHEAD_BYTES;
      at += length + Block.LENGTH_BYTES;
    }
    blocks.add(block);
  }

  boolean isFull(long budget) {
    return bytes >= budget || places.size() >= MOST_RECORDS;
  }

  /** Ends the adding, and puts the cursor before the first record. */
  void sort() {
    LongArrays.radixSort(keys.elements(), 0, keys.size());
  }

  @Override
  public boolean next() {
    if (++tie >= tieCount && !gatherTies()) {
      return false;
    }
    array = arrayOf(ties[tie]);
    offset = offsetOf(ties[tie]);
    return true;
  }

  // Sorting ties only as they are reached leaves them in the cache for the caller.
  private boolean gatherTies() {
    if (nextKey == keys.size()) {
      return false;
    }
    long prefix = keys.getLong(nextKey) >>> NUMBER_BITS;
    tie = 0;
    tieCount = 0;
    while (nextKey < keys.size() && keys.getLong(nextKey) >>> NUMBER_BITS == prefix) {
      ties = IntArrays.grow(ties, tieCount + 1);
      ties[tieCount++] = (int) keys.getLong(nextKey++) & NUMBER_MASK;
    }
    IntArrays.quickSort(ties, 0, tieCount, this::compare);
    return true;
  }

  private int compare(int left, int right) {
    return ExternalSorter.compare(arrayOf(left), offsetOf(left), arrayOf(right), offsetOf(right));
  }

  private byte[] arrayOf(int number) {
    return blocks.get((int) (places.getLong(number) >>> Integer.SIZE));
  }

  private int offsetOf(int number) {
    return (int) places.getLong(number);
  }

  @Override
  public byte[] array() {
    return array;
  }

  @Override
  public int offset() {
    return offset;
  }

  @Override
  public int length() {
    return Block.lengthOf(array, offset);
  }
}
