package dev.footfall.tabular.internal;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Counts ends of lines as {@link TextLines} finds them, eight bytes at a time. */
final class LineEnds {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F * EACH_BYTE;
  private static final int BUFFER_BYTES = 1 << 18;

  private LineEnds() {}

  /** Reads a stream to its end, and closes it. */
  static long count(InputStream text) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES + Long.BYTES];
    long lines = 0;
    long endedInReturn = 0;
    try (InputStream in = text) {
      for (int count; (count = in.readNBytes(buffer, 0, BUFFER_BYTES)) > 0; ) {
        WORDS.set(buffer, count, 0L);
        for (int at = 0; at < count; at += Long.BYTES) {
          long word = (long) WORDS.get(buffer, at);
          long returns = matches(word, '\r');
          long afterReturns = returns << Byte.SIZE | endedInReturn;
          lines += Long.bitCount(returns | (matches(word, '\n') & ~afterReturns));
          endedInReturn = returns >>> (Long.SIZE - Byte.SIZE);
        }
      }
    }
    return lines;
  }

  /** The top bit of each byte of a word that is a given character. */
  private static long matches(long word, char wanted) {
    long differences = word ^ wanted * EACH_BYTE;
    return ~(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
  }
}
