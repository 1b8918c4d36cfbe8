package dev.footfall.kafka.internal;

import com.google.common.collect.Maps;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import java.io.Closeable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One reader's share of the topics: its partitions, those that are added while it reads among them,
 * and its watermark. For one thread.
 *
 * <p>The watermark moves only after the broker has said what partitions there are. So whatever
 * moved it was written before any partition that the reader has not found.
 */
final class TopicShare implements Closeable {
  private static final long BETWEEN_LOOKS = Micros.SECOND / 2;

  private final ReadPlan plan;
  private final Predicate<TopicPartition> owns;
  private final Fetcher fetcher;
  private final Map<TopicPartition, ReaderMark.Position> restored;

  /** Of all the readers. It only grows, at its end. */
  private List<PartitionRange> partitions;

  /** How many of those it has taken, or left to another. */
  private int settled;

  private @Nullable Topics topics;
  private @Nullable TopicClock clock;
  private long watermark;
  private long nextLook;

  /** What a poll brought, and where that leaves the reader. */
  record Poll(List<RecordBatch> batches, ReaderMark mark) {}

  TopicShare(ReadPlan plan, Predicate<TopicPartition> owns, ReaderMark from) {
    this.plan = plan;
    this.owns = owns;
    this.fetcher = new Fetcher(plan);
    this.restored = Maps.uniqueIndex(from.positions(), ReaderMark.Position::partition);
    this.partitions = plan.partitionsWith(restored.keySet());
    this.watermark = from.watermark();
  }

  /** Waits a moment for records. It gives nothing if no broker has answered since the start. */
  Optional<Poll> next(long now) {
    try {
      takeOwn();
    } catch (TimeoutException unreachable) {
      return Optional.empty();
    }
    List<RecordBatch> batches = fetcher.poll(now);
    if (plan.hasEnd()) {
      watermark = earliest(Fold.END);
    } else if (now >= nextLook) {
      nextLook = now + BETWEEN_LOOKS;
      look(now);
    }
    return Optional.of(new Poll(batches, mark()));
  }

  private void takeOwn() {
    for (PartitionRange range : partitions.subList(settled, partitions.size())) {
      ReaderMark.Position position = restored.get(range.id());
      if (position != null) {
        fetcher.resume(range, position);
      } else if (owns.test(range.id())) {
        fetcher.begin(range, watermark);
      }
      settled++;
    }
  }

  private void look(long now) {
    if (topics == null || clock == null) {
      topics = new Topics(plan.brokers());
      clock = new TopicClock(plan, topics);
    }
    try {
      List<PartitionReader> silent =
          fetcher.readers().stream().filter(reader -> reader.isSilent(now)).toList();
      if (!plan.readsRaw() && !silent.isEmpty()) {
        clock
            .read(partitions, now)
            .ifPresent(topic -> silent.forEach(reader -> reader.follow(topic, now)));
      }
      partitions = PartitionRange.withAdded(partitions, topics.existing(plan.topics()));
      if (partitions.size() == settled) {
        watermark = earliest(watermark);
      }
    } catch (TimeoutException unreachable) {
      // That is no sign of silence, nor that no partition was added, so time stands still.
      clock.forget();
    }
  }

  private long earliest(long ifNone) {
    return fetcher.readers().stream()
        .mapToLong(reader -> reader.position().watermark())
        .min()
        .orElse(ifNone);
  }

  private ReaderMark mark() {
    return new ReaderMark(
        watermark, fetcher.readers().stream().map(PartitionReader::position).toList());
  }

  @Override
  public void close() {
    try (fetcher) {
      if (topics != null) {
        topics.close();
      }
    }
  }
}
