package dev.footfall.adobe.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Where a buffer's tabs, newlines and backslashes are. Marking them is a loop with no branch, which
 * the JIT compiler turns into vector instructions, and the marks are cheap to search and count.
 */
final class Delimiters {
  /** How far past the last byte a word of marks may be read. */
  static final int PADDING = Long.BYTES;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final byte[] NO_MARKS = new byte[4096];

  // Each byte is 0x80 for a match, and else zero.
  private byte[] tabs = new byte[0];
  private byte[] stops = new byte[0];

  /** Marks the first bytes of a buffer. The last of them must be a newline. */
  void mark(byte[] buffer, int count) {
    if (tabs.length < buffer.length + PADDING) {
      tabs = new byte[buffer.length + PADDING];
      stops = new byte[buffer.length + PADDING];
    }
    markTabs(buffer, tabs, count);
    markStops(buffer, stops, count);
  }

  // Only a zero has its high bit clear and gains it when one is taken away.
  private static void markTabs(byte[] buffer, byte[] marks, int count) {
    for (int i = 0; i < count; i++) {
      int tab = buffer[i] ^ '\t';
      marks[i] = (byte) ((tab - 1) & ~tab & -0x80);
    }
  }

  private static void markStops(byte[] buffer, byte[] marks, int count) {
    for (int i = 0; i < count; i++) {
      int next = buffer[i];
      marks[i] = (byte) ((((next ^ '\n') - 1) | ((next ^ '\\') - 1)) & ~next & -0x80);
    }
  }

  /** The first newline or backslash at or after an offset. */
  int nextStop(int from) {
    for (int at = from; ; at += NO_MARKS.length) {
      int length = Math.min(NO_MARKS.length, stops.length - at);
      int found = Arrays.mismatch(stops, at, at + length, NO_MARKS, 0, length);
      if (found >= 0) {
        return at + found;
      }
    }
  }

  /** The high bit of each of the eight bytes from an offset that is a tab. */
  long tabsAt(int offset) {
    return (long) WORDS.get(tabs, offset);
  }

  /** How many of the 32 bytes from an offset are tabs. */
  int tabsInFourWords(int offset) {
    return Long.bitCount(
        tabsAt(offset)
            | tabsAt(offset + 8) >>> 1
            | tabsAt(offset + 16) >>> 2
            | tabsAt(offset + 24) >>> 3);
  }
}
