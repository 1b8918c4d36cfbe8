package dev.footfall.ingest.parquet.internal;

import dev.footfall.codec.Encoder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.jspecify.annotations.Nullable;

/**
 * Parquet's repetition and definition levels at one field of a row group. A field's follow from its
 * parent's, and every column below a field that is never there has the same ones.
 */
final class Levels {
  private static final int FIRST_BYTES = 64;
  private static final int SLAB_BYTES = 1 << 20;

  private final Run repetitions;
  private final Run definitions;
  private final int repeated;
  private final int defined;

  /** The page of a column that has these levels and no value, by its levels' widths. */
  final Map<Integer, Page> emptyPages = new HashMap<>();

  private Levels(Run repetitions, Run definitions, int repeated, int defined) {
    this.repetitions = repetitions;
    this.definitions = definitions;
    this.repeated = repeated;
    this.defined = defined;
  }

  static Levels ofRows(int rows) {
    return new Levels(new Run(new byte[rows]), new Run(new byte[rows]), 0, 0);
  }

  int size() {
    return definitions.levels.length;
  }

  /** Those of a child that fills some of this field's slots. */
  Levels optional(BitSet filled) {
    byte[] levels = definitions.levels.clone();
    for (int i = 0, slot = 0; i < levels.length; i++) {
      if (levels[i] == defined && filled.get(slot++)) {
        levels[i]++;
      }
    }
    return new Levels(repetitions, new Run(levels), repeated, defined + 1);
  }

  /** Those of the entries of this list or map, given the length of each. */
  Levels entries(IntArrayList lengths) {
    int size = size() + lengths.intStream().map(length -> Math.max(0, length - 1)).sum();
    byte[] repeats = new byte[size];
    byte[] levels = new byte[size];
    for (int i = 0, list = 0, at = 0; i < size(); i++) {
      int length = definitions.levels[i] == defined ? lengths.getInt(list++) : 0;
      repeats[at] = repetitions.levels[i];
      levels[at++] = (byte) (definitions.levels[i] + Math.min(length, 1));
      for (; length > 1; length--) {
        repeats[at] = (byte) (repeated + 1);
        levels[at++] = (byte) (defined + 1);
      }
    }
    return new Levels(new Run(repeats), new Run(levels), repeated + 1, defined + 1);
  }

  /** Starts a page of a column at or below this field. */
  void writeTo(Encoder page, Layout.Leaf leaf) throws IOException {
    if (leaf.repetitionBits() > 0) {
      repetitions.writeTo(page, leaf.repetitionBits());
    }
    definitions.writeTo(page, leaf.definitionBits());
  }

  /** Levels that several columns may share, and so are encoded once. */
  private static final class Run {
    final byte[] levels;
    private final byte[] @Nullable [] byWidth = new byte[Byte.SIZE][];

    Run(byte[] levels) {
      this.levels = levels;
    }

    void writeTo(Encoder page, int width) throws IOException {
      byte[] encoded = byWidth[width];
      if (encoded == null) {
        encoded = encode(width);
        byWidth[width] = encoded;
      }
      page.writeRaw(encoded, 0, encoded.length);
    }

    private byte[] encode(int width) throws IOException {
      try (RunLengthBitPackingHybridEncoder encoder =
          new RunLengthBitPackingHybridEncoder(
              width, FIRST_BYTES, SLAB_BYTES, HeapByteBufferAllocator.getInstance())) {
        for (byte level : levels) {
          encoder.writeInt(level);
        }
        BytesInput runs = encoder.toBytes();
        ByteArrayOutputStream out = new ByteArrayOutputStream(Integer.BYTES + (int) runs.size());
        BytesUtils.writeIntLittleEndian(out, (int) runs.size());
        runs.writeAllTo(out);
        return out.toByteArray();
      }
    }
  }
}
