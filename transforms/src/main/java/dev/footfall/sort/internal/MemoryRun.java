package dev.footfall.sort.internal;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrays;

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
  private static final int BATCH = 256;
  private static final int CACHE_LINE = 64;

  private byte[][] blocks = new byte[16][];
  private int blockCount;
  private final LongArrayList places = new LongArrayList();
  private LongArrayList keys = new LongArrayList();
  private long bytes;

  /** Only keeps the compiler from dropping the reads that fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  /** The places of the next records, in order. It ends where the prefix changes. */
  private long[] batch = new long[BATCH];

  private long[] spare = new long[BATCH];
  private int batchSize;
  private int current;
  private int nextKey;
  private byte[] array = new byte[0];
  private int offset;
  private int length;

  /** Adds the block that lies in part of an array. */
  void add(byte[] block, int from, int to) {
    for (int at = from + Block.LENGTH_BYTES; at <= to; ) {
      int size = Block.lengthOf(block, at);
      long prefix = 0;
      for (int i = 0; i < PREFIX_BYTES; i++) {
        prefix = prefix << Byte.SIZE | (i < size ? block[at + i] & 0xFF : 0);
      }
      keys.add(prefix << NUMBER_BITS | places.size());
      places.add((long) blockCount << Integer.SIZE | at);
      bytes += size + OVERHEAD_BYTES;
      at += size + Block.LENGTH_BYTES;
    }
    blocks = ObjectArrays.grow(blocks, blockCount + 1);
    blocks[blockCount++] = block;
  }

  boolean isFull(long budget) {
    return bytes >= budget || places.size() >= MOST_RECORDS;
  }

  /** Ends the adding, and puts the cursor before the first record. */
  void sort() {
    long[] from = keys.elements();
    long[] to = new long[keys.size()];
    // Passes from the last byte of the prefix to the first leave ties in the order of their
    // numbers.
    for (int shift = NUMBER_BITS; shift < Long.SIZE; shift += Byte.SIZE) {
      if (sortByByte(from, to, keys.size(), shift)) {
        long[] done = to;
        to = from;
        from = done;
      }
    }
    keys = LongArrayList.wrap(from, keys.size());
  }

  /** Copies keys in the order of one byte, unless they all have the same there. */
  private static boolean sortByByte(long[] from, long[] to, int count, int shift) {
    int[] starts = new int[257];
    for (int i = 0; i < count; i++) {
      starts[((int) (from[i] >>> shift) & 0xFF) + 1]++;
    }
    for (int value = 1; value < starts.length; value++) {
      if (starts[value] == count) {
        return false;
      }
      starts[value] += starts[value - 1];
    }
    for (int i = 0; i < count; i++) {
      to[starts[(int) (from[i] >>> shift) & 0xFF]++] = from[i];
    }
    return true;
  }

  @Override
  public boolean next() {
    if (++current >= batchSize && !nextBatch()) {
      return false;
    }
    array = arrayOf(batch[current]);
    offset = (int) batch[current];
    length = Block.lengthOf(array, offset);
    return true;
  }

  /**
   * Records lie all over memory. Loops that only fetch let the processor wait for many at once, and
   * a batch then stays in the cache while its ties are sorted and the caller reads it.
   */
  private boolean nextBatch() {
    long[] sorted = keys.elements();
    int start = nextKey;
    nextKey = Math.min(start + BATCH, keys.size());
    while (nextKey < keys.size() && isTie(sorted[nextKey - 1], sorted[nextKey])) {
      nextKey++;
    }
    current = 0;
    batchSize = nextKey - start;
    batch = LongArrays.grow(batch, batchSize, 0);
    long[] all = places.elements();
    for (int i = 0; i < batchSize; i++) {
      batch[i] = all[(int) sorted[start + i] & NUMBER_MASK];
    }
    int sum = 0;
    for (int i = 0; i < batchSize; i++) {
      byte[] block = arrayOf(batch[i]);
      int at = (int) batch[i] - Block.LENGTH_BYTES;
      int last = block.length - 1;
      sum +=
          block[at]
              + block[Math.min(at + CACHE_LINE, last)]
              + block[Math.min(at + 2 * CACHE_LINE, last)];
    }
    fetched = sum;
    for (int from = 0, to = 1; to <= batchSize; to++) {
      if (to == batchSize || !isTie(sorted[start + from], sorted[start + to])) {
        sortTies(from, to);
        from = to;
      }
    }
    return batchSize > 0;
  }

  private static boolean isTie(long key, long other) {
    return (key ^ other) >>> NUMBER_BITS == 0;
  }

  /** One visitor's records mostly come in the order of time, which this sort is quick on. */
  private void sortTies(int from, int to) {
    if (to - from > 1) {
      spare = LongArrays.grow(spare, to, 0);
      System.arraycopy(batch, from, spare, from, to - from);
      LongArrays.mergeSort(batch, from, to, this::compare, spare);
    }
  }

  private int compare(long left, long right) {
    return ExternalSorter.compare(arrayOf(left), (int) left, arrayOf(right), (int) right);
  }

  private byte[] arrayOf(long place) {
    return blocks[(int) (place >>> Integer.SIZE)];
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
    return length;
  }
}
