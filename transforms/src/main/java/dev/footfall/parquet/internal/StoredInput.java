package dev.footfall.parquet.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/** A file's bytes from a position. Each column has one, and they take turns at the channel. */
final class StoredInput extends InputStream {
  private final SeekableByteChannel channel;
  private long position;

  StoredInput(SeekableByteChannel channel, long position) {
    this.channel = channel;
    this.position = position;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    try {
      int count = channel.position(position).read(ByteBuffer.wrap(buffer, offset, length));
      position += Math.max(count, 0);
      return count;
    } catch (IOException e) {
      // Sets a failure of the disk apart from damage in the file.
      throw new UncheckedIOException(e);
    }
  }
}
