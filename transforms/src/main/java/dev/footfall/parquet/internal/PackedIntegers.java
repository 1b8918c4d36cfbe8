package dev.footfall.parquet.internal;

import java.util.Arrays;

/** Reads Parquet's mixture of repeats and packed bits, a page at a time. */
final class PackedIntegers {
  private static final int GROUP = 8;

  private PackedIntegers() {}

  /** Fills the start of an array with numbers of a width in bits, which begin at an offset. */
  static void read(byte[] page, int offset, int width, int[] into, int count) {
    int at = offset;
    int done = 0;
    while (done < count) {
      int header = 0;
      for (int shift = 0; shift == 0 || page[at - 1] < 0; shift += 7) {
        header |= (page[at++] & 0x7F) << shift;
      }
      int length = header >>> 1;
      if ((header & 1) == 0) {
        int value = 0;
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
          value |= (page[at++] & 0xFF) << shift;
        }
        int end = Math.min(count, done + length);
        Arrays.fill(into, done, end, value);
        done = end;
      } else {
        int end = Math.min(count, done + length * GROUP);
        unpack(page, at, width, into, done, end);
        at += length * width;
        done = end;
      }
    }
  }

  /** Fills part of an array with numbers that are packed from each byte's lowest bit on. */
  private static void unpack(byte[] page, int offset, int width, int[] into, int from, int to) {
    long mask = (1L << width) - 1;
    long bits = 0;
    int held = 0;
    int at = offset;
    for (int i = from; i < to; i++) {
      for (; held < width; held += Byte.SIZE) {
        bits |= (page[at++] & 0xFFL) << held;
      }
      into[i] = (int) (bits & mask);
      bits >>>= width;
      held -= width;
    }
  }
}
