package dev.footfall.threads.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;

/**
 * Runs pieces of work on threads of its own. The thread that starts them takes their results, in
 * the order in which they were started, so only a few wait in memory.
 */
public final class InOrder<T> implements AutoCloseable {
  private final int threads;
  private final ExecutorService pool;
  private final IOConsumer<T> taker;
  private final Deque<Future<T>> running = new ArrayDeque<>();

  public InOrder(int threads, IOConsumer<T> taker) {
    this.threads = threads;
    this.pool = Executors.newFixedThreadPool(threads);
    this.taker = taker;
  }

  /** Waits for a result. A fault is thrown as it was met, so that its message reaches the user. */
  public static <T> T await(Future<T> work) throws IOException {
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(work));
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IOException(e);
    }
  }

  /** Takes an earlier result first, if every thread has a piece to go on with. */
  public void start(IOSupplier<T> work) throws IOException {
    running.add(pool.submit(work::get));
    if (running.size() > threads) {
      taker.accept(await(running.remove()));
    }
  }

  /** Takes the results that are left. */
  public void finish() throws IOException {
    while (!running.isEmpty()) {
      taker.accept(await(running.remove()));
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
