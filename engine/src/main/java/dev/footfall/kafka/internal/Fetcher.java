package dev.footfall.kafka.internal;

import dev.footfall.event.internal.Micros;
import java.io.Closeable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads some of a plan's partitions as batches, through one consumer. For one thread. */
final class Fetcher implements Closeable {
  private static final Duration LONGEST_POLL = Duration.ofMillis(250);

  private final ReadPlan plan;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Map<String, ToLongFunction<byte @Nullable []>> times = new HashMap<>();
  private final List<PartitionReader> readers = new ArrayList<>();

  Fetcher(ReadPlan plan) {
    this.plan = plan;
    this.consumer =
        new KafkaConsumer<>(
            plan.brokers().consumerSettings(), new ByteArrayDeserializer(), new RecordValues());
  }

  /** Starts on a partition, with a watermark that is at least the plan's floor. */
  void begin(PartitionRange range, long watermark) {
    long floor = Math.max(watermark, plan.floor());
    add(
        range,
        new ReaderMark.Position(range.id(), range.start(), floor, List.of()),
        /* isNew= */ true);
  }

  void resume(PartitionRange range, ReaderMark.Position from) {
    add(range, from, /* isNew= */ false);
  }

  /** Goes back a little way, so that the clock reads as it did when the position was taken. */
  private void add(PartitionRange range, ReaderMark.Position from, boolean isNew) {
    long first = from.next();
    if (!plan.readsRaw() && first > range.origin()) {
      long oldest = consumer.beginningOffsets(List.of(range.id())).getOrDefault(range.id(), 0L);
      long wanted = Math.max(range.origin(), first - PartitionClock.WINDOW);
      first = Math.min(first, Math.max(oldest, wanted));
    }
    PartitionReader reader = new PartitionReader(plan, range, from, isNew, timesOf(range.topic()));
    readers.add(reader);
    if (!reader.hasEnded()) {
      assignUnfinished();
      consumer.seek(range.id(), first);
    }
  }

  private ToLongFunction<byte @Nullable []> timesOf(String topic) {
    return plan.readsRaw()
        ? value -> Micros.EARLIEST
        : times.computeIfAbsent(topic, absent -> plan.format().ofTopic(topic).times());
  }

  List<PartitionReader> readers() {
    return readers;
  }

  /** Waits a moment for records, and gives a batch for each partition that has news. */
  List<RecordBatch> poll(long now) {
    ConsumerRecords<byte[], byte[]> polled = fetch();
    List<RecordBatch> batches = new ArrayList<>();
    for (PartitionReader reader : readers) {
      if (!reader.hasEnded()) {
        reader
            .take(polled.records(reader.partition()), knownPosition(reader.partition()), now)
            .ifPresent(batches::add);
      }
    }
    if (batches.stream().anyMatch(RecordBatch::isLast)) {
      assignUnfinished();
    }
    return batches;
  }

  private ConsumerRecords<byte[], byte[]> fetch() {
    try {
      if (consumer.assignment().isEmpty()) {
        Thread.sleep(LONGEST_POLL.toMillis());
        return ConsumerRecords.empty();
      }
      return consumer.poll(LONGEST_POLL);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (OffsetOutOfRangeException e) {
      Map.Entry<TopicPartition, Long> missing =
          e.offsetOutOfRangePartitions().entrySet().iterator().next();
      throw Topics.gone(missing.getKey(), missing.getValue());
    }
  }

  private void assignUnfinished() {
    consumer.assign(
        readers.stream()
            .filter(reader -> !reader.hasEnded())
            .map(PartitionReader::partition)
            .toList());
  }

  /** While a broker is down the position may be unknown, which must not stop the stream. */
  private long knownPosition(TopicPartition partition) {
    try {
      return consumer.position(partition, Duration.ZERO);
    } catch (TimeoutException unknown) {
      return 0;
    }
  }

  @Override
  public void close() {
    consumer.close(Duration.ZERO);
  }
}
