package dev.footfall.sort.internal;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.footfall.codec.Encoder;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Many records in one array, each after its length. Blocks, not records, are what is compressed,
 * shuffled and stored, so that those costs are paid once for hundreds of records.
 */
public final class Block {
  static final int LENGTH_BYTES = Integer.BYTES;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final byte[] LENGTH_SLOT = new byte[LENGTH_BYTES];

  /** Zstandard's fast levels are negative. */
  private static final int LEVEL = -5;

  private static final int LARGEST = 1 << 30;

  private final Encoder bytes = new Encoder();

  public void add(byte[] source, int offset, int length) {
    bytes.writeRaw(LENGTH_SLOT, 0, LENGTH_BYTES);
    INTS.set(bytes.array(), bytes.size() - LENGTH_BYTES, length);
    bytes.writeRaw(source, offset, length);
  }

  public int size() {
    return bytes.size();
  }

  /** The records so far, leaving the block empty. */
  public byte[] take() {
    byte[] plain = bytes.toByteArray();
    bytes.clear();
    return plain;
  }

  /** As {@link #take} with no copy, and so valid only until the next record is added. */
  public ByteBuffer drain() {
    ByteBuffer records = ByteBuffer.wrap(bytes.array(), 0, bytes.size());
    bytes.clear();
    return records;
  }

  /** The records so far, compressed with a checksum, leaving the block empty. */
  public byte[] takeCompressed(ZstdCompressCtx compressor) {
    byte[] packed = new byte[Math.toIntExact(Zstd.compressBound(bytes.size()))];
    int length =
        compressor.compressByteArray(packed, 0, packed.length, bytes.array(), 0, bytes.size());
    bytes.clear();
    return Arrays.copyOf(packed, length);
  }

  /** As above, for a caller that keeps no compressor. */
  public byte[] takeCompressed() {
    try (ZstdCompressCtx compressor = compressor()) {
      return takeCompressed(compressor);
    }
  }

  /** A compressor for one thread, which must close it. */
  public static ZstdCompressCtx compressor() {
    return new ZstdCompressCtx().setLevel(LEVEL).setChecksum(true);
  }

  /** Undoes {@link #takeCompressed}. */
  public static byte[] decompress(byte[] packed) throws IOException {
    try {
      long size = Zstd.getFrameContentSize(packed);
      if (size < 0 || size > LARGEST) {
        throw new DamagedBlockException("a block has no sensible size");
      }
      return Zstd.decompress(packed, (int) size);
    } catch (ZstdException | IndexOutOfBoundsException e) {
      throw new DamagedBlockException(String.valueOf(e.getMessage()));
    }
  }

  /** Steps through the records of what {@link #take} gave. */
  public static RecordCursor records(byte[] block) {
    return new RecordCursor() {
      private int offset;
      private int length;

      @Override
      public boolean next() {
        offset += length + LENGTH_BYTES;
        length = offset > block.length ? 0 : lengthOf(block, offset);
        return offset <= block.length;
      }

      @Override
      public byte[] array() {
        return block;
      }

      @Override
      public int offset() {
        return offset;
      }

      @Override
      public int length() {
        return length;
      }
    };
  }

  /** The length of the record that starts at an offset. */
  static int lengthOf(byte[] block, int offset) {
    return (int) INTS.get(block, offset - LENGTH_BYTES);
  }

  /** Stored bytes that are not what was written. */
  public static final class DamagedBlockException extends IOException {
    private static final long serialVersionUID = 1;

    DamagedBlockException(String message) {
      super(message);
    }
  }
}
