package dev.footfall.source.internal;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.footfall.threads.internal.InOrder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose next megabyte another thread is reading. Unlike Commons IO's, it loses no byte
 * before a fault and passes the fault on as it is, so that damage is still told from a failed disk.
 */
final class ReadAhead extends InputStream {
  private static final int BUFFER_BYTES = 1 << 20;

  private final InputStream in;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private ByteBuffer current = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
  private Future<ByteBuffer> next;
  private @Nullable IOException fault;

  ReadAhead(InputStream in) {
    this.in = in;
    this.next = thread.submit(() -> fill(ByteBuffer.allocate(BUFFER_BYTES)));
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? current.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length > 0 && !hasMore()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    current.get(target, offset, count);
    return count;
  }

  /** Waits for the thread, so that the stream underneath is the caller's again. */
  @Override
  public void close() throws IOException {
    thread.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
    in.close();
  }

  private boolean hasMore() throws IOException {
    if (!current.hasRemaining()) {
      ByteBuffer used = current;
      current = InOrder.await(next);
      next = thread.submit(() -> fill(used));
    }
    return current.hasRemaining();
  }

  private ByteBuffer fill(ByteBuffer buffer) throws IOException {
    if (fault != null) {
      throw fault;
    }
    buffer.clear();
    try {
      for (int count = 0; count >= 0 && buffer.hasRemaining(); ) {
        count =
            in.read(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
        buffer.position(buffer.position() + Math.max(count, 0));
      }
    } catch (IOException e) {
      fault = e;
      if (buffer.position() == 0) {
        throw e;
      }
    }
    return buffer.flip();
  }
}
