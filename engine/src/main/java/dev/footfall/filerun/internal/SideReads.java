package dev.footfall.filerun.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.footfall.fold.FoldKey;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.StageWriter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Runs small reads on threads of its own. Only Beam's thread may output, so their blocks wait in
 * memory until that one takes them, in the order in which the reads were started.
 */
final class SideReads implements AutoCloseable {
  private final int threads;
  private final ExecutorService pool;
  private final RunContext run;
  private final StageWriter out;
  private final Deque<Future<List<Filled>>> running = new ArrayDeque<>();

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Filled(FoldKey stage, int bucket, byte[] records) {}

  SideReads(int threads, RunContext run, StageWriter out) {
    this.threads = threads;
    this.pool = Executors.newFixedThreadPool(threads);
    this.run = run;
    this.out = out;
  }

  /** Waits for an earlier one first, if every thread has one to go on with. */
  void start(FileDriver.Read read) throws IOException {
    running.add(
        pool.submit(
            () -> {
              List<Filled> blocks = new ArrayList<>();
              StageWriter own =
                  new StageWriter(
                      run,
                      (stage, bucket, block) ->
                          blocks.add(new Filled(stage, bucket, block.take())));
              read.into(run, own);
              own.flush();
              return blocks;
            }));
    if (running.size() > threads) {
      takeOldest();
    }
  }

  void finish() throws IOException {
    while (!running.isEmpty()) {
      takeOldest();
    }
  }

  private void takeOldest() throws IOException {
    try {
      for (Filled block : requireNonNull(Uninterruptibles.getUninterruptibly(running.remove()))) {
        out.addBlock(block.stage(), block.bucket(), block.records());
      }
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IOException(e);
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
