package dev.footfall.kafka.internal;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.BeamTimes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Hands a runner the polls of a {@link TopicShare}. They are made on a thread of their own, since a
 * runner takes no checkpoint while it waits for a reader. A poll's timestamp is the watermark
 * before it, so none is late to Beam.
 */
final class TopicReader extends UnboundedSource.UnboundedReader<List<RecordBatch>> {
  private static final long WAIT_MILLIS = 10;

  private final TopicSource source;
  private final BlockingQueue<TopicShare.Poll> polls = new ArrayBlockingQueue<>(1);
  private final Thread thread;
  private volatile @Nullable Throwable failure;
  private ReaderMark mark;
  private List<RecordBatch> current = List.of();
  private long timestamp;
  private long advances;

  TopicReader(TopicSource source, ReaderMark from, Supplier<TopicShare> share) {
    this.source = source;
    this.mark = from;
    this.thread = new Thread(() -> fetch(share), "footfall-kafka");
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((same, thrown) -> failure = thrown);
  }

  private void fetch(Supplier<TopicShare> opener) {
    try (TopicShare share = opener.get()) {
      try {
        for (boolean hasEnded = false; !hasEnded; ) {
          Optional<TopicShare.Poll> poll = share.next(Micros.of(java.time.Instant.now()));
          if (poll.isPresent()) {
            polls.put(poll.get());
            hasEnded = poll.get().mark().watermark() == Fold.END;
          }
        }
      } finally {
        Thread.interrupted(); // A consumer does not close cleanly on an interrupted thread.
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public boolean start() {
    thread.start();
    return false;
  }

  @Override
  public boolean advance() throws IOException {
    advances++;
    for (TopicShare.Poll poll = take(); poll != null; poll = take()) {
      timestamp = mark.watermark();
      mark = poll.mark();
      current = poll.batches();
      if (!current.isEmpty()) {
        return true;
      }
    }
    Throwable thrown = failure;
    if (thrown != null) {
      Throwables.throwIfUnchecked(thrown);
      throw new IOException(thrown);
    }
    return false;
  }

  private TopicShare.@Nullable Poll take() throws InterruptedIOException {
    try {
      return polls.poll(WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public List<RecordBatch> getCurrent() {
    return current;
  }

  @Override
  public Instant getCurrentTimestamp() {
    return BeamTimes.toInstant(timestamp);
  }

  /**
   * Flink's runner heeds a reader's watermark only once it has advanced it. It takes the readers of
   * a task in turn, so by this one's second turn it heeds them all.
   */
  @Override
  public Instant getWatermark() {
    if (advances < 2) {
      return BoundedWindow.TIMESTAMP_MIN_VALUE;
    }
    return mark.watermark() == Fold.END
        ? BoundedWindow.TIMESTAMP_MAX_VALUE
        : BeamTimes.toInstant(mark.watermark());
  }

  @Override
  public ReaderMark getCheckpointMark() {
    return mark;
  }

  @Override
  public TopicSource getCurrentSource() {
    return source;
  }

  /** Waits for the thread, as a runner may unload the job's classes next. */
  @Override
  public void close() {
    thread.interrupt();
    Uninterruptibles.joinUninterruptibly(thread, Brokers.PATIENCE);
  }
}
