package dev.footfall.parquet.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.IntUnaryOperator;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;

/**
 * Small numbers in Parquet's mix of runs and packed bits. The page's compression finds the rest.
 */
final class Runs {
  private static final int GROUP = 8;

  /** Parquet's own writer packs no more at once, so every reader has met as many. */
  private static final int MOST_GROUPS = 63;

  private Runs() {}

  /** One number, repeated. */
  static BytesInput ofOne(int number, int count, int bits) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    BytesUtils.writeUnsignedVarInt(count << 1, out);
    BytesUtils.writeIntLittleEndianPaddedOnBitWidth(out, number, bits);
    return BytesInput.from(out);
  }

  /** The numbers that a function gives for the positions from 0. */
  static BytesInput of(IntUnaryOperator numbers, int count, int bits) {
    int groups = (count + GROUP - 1) / GROUP;
    byte[] out = new byte[groups * bits + (groups + MOST_GROUPS - 1) / MOST_GROUPS];
    for (int group = 0, at = 0; group < groups; group++) {
      if (group % MOST_GROUPS == 0) {
        out[at++] = (byte) (Math.min(MOST_GROUPS, groups - group) << 1 | 1);
      }
      long waiting = 0;
      for (int i = 0, held = 0; i < GROUP; i++) {
        waiting |= (long) numbers.applyAsInt(Math.min(group * GROUP + i, count - 1)) << held;
        for (held += bits; held >= Byte.SIZE; held -= Byte.SIZE, waiting >>>= Byte.SIZE) {
          out[at++] = (byte) waiting;
        }
      }
    }
    return BytesInput.from(out);
  }
}
