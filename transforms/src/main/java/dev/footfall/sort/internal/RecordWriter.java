package dev.footfall.sort.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.footfall.codec.Encoder;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Writes records as compressed blocks, each after its length, and then a length of zero. */
public final class RecordWriter implements Closeable {
  private static final int BLOCK_BYTES = 128 << 10;

  private final DataOutputStream out;
  private final Block block = new Block();
  private final ZstdCompressCtx compressor = Block.compressor();

  /** Writes to a stream, which it will close. */
  public RecordWriter(OutputStream stream) {
    this.out = new DataOutputStream(stream);
  }

  public void add(byte[] source, int offset, int length) throws IOException {
    block.add(source, offset, length);
    if (block.size() >= BLOCK_BYTES) {
      writeBlock();
    }
  }

  public void add(Encoder record) throws IOException {
    add(record.array(), 0, record.size());
  }

  @Override
  public void close() throws IOException {
    try (out;
        compressor) {
      if (block.size() > 0) {
        writeBlock();
      }
      out.writeInt(0);
    }
  }

  private void writeBlock() throws IOException {
    byte[] packed = block.takeCompressed(compressor);
    out.writeInt(packed.length);
    out.write(packed);
  }
}
