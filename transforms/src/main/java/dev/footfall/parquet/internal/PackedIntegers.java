package dev.footfall.parquet.internal;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads Parquet's mixture of repeats and packed bits, many numbers at a time. */
final class PackedIntegers {
  private static final int GROUP = 8;

  private final ByteBuffer bytes;
  private final int width;
  private int position;

  /** How many numbers the current run still has. */
  private long left;

  private boolean isRepeat;
  private int repeated;

  /** Bits that are read and not yet used, from the lowest on. */
  private long bits;

  private int held;

  /** Reads numbers of a width in bits, from the buffer's position on. */
  PackedIntegers(ByteBuffer bytes, int width) {
    this.bytes = bytes;
    this.width = width;
    this.position = bytes.position();
  }

  /** Reads single bits with no runs among them, as plain booleans are stored. */
  static PackedIntegers ofBits(ByteBuffer bytes) {
    PackedIntegers reader = new PackedIntegers(bytes, 1);
    reader.left = Long.MAX_VALUE;
    return reader;
  }

  /** Fills the start of an array with the next numbers. */
  void read(int[] into, int count) {
    for (int done = 0; done < count; ) {
      if (left == 0) {
        startRun();
      }
      int end = (int) Math.min(count - done, left) + done;
      if (isRepeat) {
        Arrays.fill(into, done, end, repeated);
      } else {
        unpack(into, done, end);
      }
      left -= end - done;
      done = end;
    }
  }

  private void startRun() {
    long header = 0;
    int next;
    int shift = 0;
    do {
      next = bytes.get(position++);
      header |= (next & 0x7FL) << shift;
      shift += 7;
    } while (next < 0 && shift < Integer.SIZE);
    isRepeat = (header & 1) == 0;
    left = (header >>> 1) * (isRepeat ? 1 : GROUP);
    repeated = 0;
    for (shift = 0; isRepeat && shift < width; shift += Byte.SIZE) {
      repeated |= (bytes.get(position++) & 0xFF) << shift;
    }
  }

  private void unpack(int[] into, int from, int to) {
    long mask = (1L << width) - 1;
    long waiting = bits;
    int count = held;
    int at = position;
    for (int i = from; i < to; i++) {
      for (; count < width; count += Byte.SIZE) {
        waiting |= (bytes.get(at++) & 0xFFL) << count;
      }
      into[i] = (int) (waiting & mask);
      waiting >>>= width;
      count -= width;
    }
    bits = waiting;
    held = count;
    position = at;
  }
}
