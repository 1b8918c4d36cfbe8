package dev.footfall.sort.internal;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads what a {@link RecordWriter} wrote. */
public final class RecordReader implements RecordCursor {
  private final DataInputStream in;
  private byte[] block = new byte[0];
  private int offset;
  private int length;

  /** Reads from a stream, which the caller closes. */
  public RecordReader(InputStream stream) {
    this.in = new DataInputStream(stream);
  }

  @Override
  public boolean next() throws IOException {
    offset += length;
    if (offset == block.length) {
      int size = in.readInt();
      if (size == 0) {
        return false;
      } else if (size < 0) {
        throw new Block.DamagedBlockException("a block has a negative size");
      }
      block = Block.decompress(in.readNBytes(size));
      offset = 0;
    }
    offset += Block.LENGTH_BYTES;
    length = Block.lengthOf(block, offset);
    return true;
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
}
