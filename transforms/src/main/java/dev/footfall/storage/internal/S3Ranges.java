package dev.footfall.storage.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * An object that is read at any position, by ranged requests for one version of it. Small reads are
 * served from a window, which doubles for as long as they follow one another.
 */
final class S3Ranges implements SeekableByteChannel {
  private static final int LEAST_WINDOW = 16 << 10;
  private static final int MOST_WINDOW = 8 << 20;

  /** Parquet and zip files begin to be read at their end, and a small file is all end. */
  private static final int TAIL = 256 << 10;

  private final long size;
  private final IOFunction<String, byte[]> getter;
  private Window window = new Window(-1, new byte[0]);
  private @Nullable Window tail;
  private long position;
  private boolean isOpen = true;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Window(long start, byte[] bytes) {
    long end() {
      return start + bytes.length;
    }
  }

  /** Takes what fetches the bytes of an HTTP range. */
  S3Ranges(long size, IOFunction<String, byte[]> getter) {
    this.size = size;
    this.getter = getter;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (position >= size) {
      return -1;
    }
    Window from = windowFor(into.remaining());
    int count = (int) Math.min(into.remaining(), from.end() - position);
    into.put(from.bytes, (int) (position - from.start), count);
    position += count;
    return count;
  }

  private Window windowFor(int wanted) throws IOException {
    long tailStart = Math.max(0, size - TAIL);
    if (position >= tailStart) {
      tail = tail == null ? fetch(tailStart, size) : tail;
      return tail;
    } else if (position < window.start || position >= window.end()) {
      int ahead = position == window.end() ? 2 * window.bytes.length : LEAST_WINDOW;
      long length = Math.min(MOST_WINDOW, Math.max(wanted, ahead));
      window = fetch(position, Math.min(tailStart, position + length));
    }
    return window;
  }

  private Window fetch(long start, long end) throws IOException {
    byte[] bytes = getter.apply("bytes=" + start + "-" + (end - 1));
    if (bytes.length != end - start) {
      throw new IOException("S3 sent " + bytes.length + " bytes for a range of " + (end - start));
    }
    return new Window(start, bytes);
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long place) {
    checkArgument(place >= 0, "no position %s", place);
    position = place;
    return this;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int write(ByteBuffer bytes) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long length) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return isOpen;
  }

  @Override
  public void close() {
    isOpen = false;
  }
}
