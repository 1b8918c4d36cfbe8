package dev.footfall.shuffle.internal;

import java.io.Closeable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** Says on long runs how far the workers in this process have come. */
public final class Progress implements Closeable {
  /** Stored bytes of input. */
  public static final LongAdder BYTES_READ = new LongAdder();

  public static final LongAdder BUCKETS_DONE = new LongAdder();

  private static final int PERIOD_SECONDS = 10;

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> ticking;

  /** Starts to report, until it is closed. */
  public Progress(long inputBytes, int buckets, Consumer<String> line) {
    long start = System.nanoTime();
    long bytesBefore = BYTES_READ.sum();
    long bucketsBefore = BUCKETS_DONE.sum();
    Runnable report =
        () -> {
          long read = BYTES_READ.sum() - bytesBefore;
          long done = BUCKETS_DONE.sum() - bucketsBefore;
          String state =
              read == 0
                  ? "running"
                  : read < inputBytes && done == 0
                      ? "read %d%% of %,d MB"
                          .formatted(100 * read / inputBytes, inputBytes / 1_000_000)
                      : "all read; %d of %d buckets done".formatted(done, buckets);
          line.accept(TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) + " s: " + state);
        };
    ticking = timer.scheduleAtFixedRate(report, PERIOD_SECONDS, PERIOD_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    ticking.cancel(false);
    timer.shutdown();
  }
}
