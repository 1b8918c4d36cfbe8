package dev.footfall.kafka.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * A consumer whose every record is a {@link RecordBatch}, at the offset of the last record in it,
 * so that {@code KafkaIO} checkpoints the right position. It keeps to the plan's offsets.
 */
final class BatchingConsumer extends KafkaConsumer<byte[], byte[]> {
  private static final Duration LONGEST_POLL = Duration.ofMillis(250);
  private static final long LONGEST_BETWEEN_READINGS = 5 * Micros.SECOND;

  private final ReadPlan plan;
  private final List<PartitionReader> unfinished = new ArrayList<>();
  private boolean started;
  private @Nullable TopicClock topicClock;
  private long nextReading;

  /** Makes the consumers of a source. Checkpoints hold it, so its name and fields must stay. */
  record Factory(ReadPlan.Source plan, @Nullable URI s3Endpoint, String awsRegion)
      implements SerializableFunction<
          Map<String, Object>, org.apache.kafka.clients.consumer.Consumer<byte[], byte[]>> {
    @Override
    public BatchingConsumer apply(Map<String, Object> settingsOfKafkaIo) {
      // Flink's master makes a consumer too, and is never given the options.
      S3Clients.configureIfUnset(s3Endpoint, awsRegion);
      try {
        return new BatchingConsumer(plan.reading());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  BatchingConsumer(ReadPlan plan) {
    super(plan.brokers().consumerSettings(), new ByteArrayDeserializer(), new RecordValues());
    this.plan = plan;
  }

  /** Starts where the plan says. A reader with a checkpoint then seeks further on. */
  @Override
  public void assign(Collection<TopicPartition> partitions) {
    super.assign(partitions);
    assigned().forEach(range -> seek(range.id(), range.start()));
  }

  /** The form that {@code KafkaIO} calls. */
  @Override
  @SuppressWarnings("deprecation")
  public ConsumerRecords<byte[], byte[]> poll(long millis) {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> records = new HashMap<>();
    for (RecordBatch batch : nextBatches()) {
      TopicPartition from = batch.partition();
      records
          .computeIfAbsent(from, absent -> new ArrayList<>())
          .add(
              new ConsumerRecord<>(
                  from.topic(), from.partition(), batch.next() - 1, new byte[0], batch.toBytes()));
    }
    return new ConsumerRecords<>(records);
  }

  /** Waits a moment for records, and gives a batch for each partition that has news. */
  List<RecordBatch> nextBatches() {
    if (!started) {
      start();
    }
    ConsumerRecords<byte[], byte[]> polled;
    try {
      polled = poll(LONGEST_POLL);
    } catch (OffsetOutOfRangeException e) {
      Map.Entry<TopicPartition, Long> missing =
          e.offsetOutOfRangePartitions().entrySet().iterator().next();
      throw Topics.gone(missing.getKey(), missing.getValue());
    }
    long now = Micros.of(Instant.now());
    List<RecordBatch> batches = new ArrayList<>();
    for (PartitionReader reader : List.copyOf(unfinished)) {
      Optional<RecordBatch> batch =
          reader.take(polled.records(reader.partition()), knownPosition(reader.partition()), now);
      batch.ifPresent(batches::add);
      if (batch.isPresent() && batch.get().edge() == RecordBatch.Edge.LAST) {
        unfinished.remove(reader);
        pause(List.of(reader.partition()));
      }
    }
    Long idleTimeout = plan.idleTimeout();
    if (idleTimeout != null && !plan.hasEnd() && now >= nextReading) {
      batches.addAll(advanceIdle(idleTimeout, now));
    }
    return batches;
  }

  /** Goes back a little way, so that each clock reads as it did before the reader was stopped. */
  private void start() {
    Map<String, ToLongFunction<byte @Nullable []>> byTopic = new HashMap<>();
    Map<TopicPartition, Long> beginnings = beginningOffsets(assignment());
    for (PartitionRange range : assigned()) {
      ToLongFunction<byte @Nullable []> times =
          plan.readsRaw()
              ? value -> Micros.EARLIEST
              : byTopic.computeIfAbsent(
                  range.topic(), topic -> plan.format().ofTopic(topic).times());
      long next = position(range.id());
      long first = Math.max(range.origin(), beginnings.getOrDefault(range.id(), 0L));
      if (!plan.readsRaw()) {
        seek(range.id(), Math.min(next, Math.max(first, next - PartitionClock.WINDOW)));
      }
      unfinished.add(new PartitionReader(plan, range, next, times, Micros.of(Instant.now())));
    }
    started = true;
  }

  private List<RecordBatch> advanceIdle(long idleTimeout, long now) {
    List<PartitionReader> idle =
        unfinished.stream().filter(reader -> reader.silence(now) >= idleTimeout).toList();
    if (idle.isEmpty()) {
      return List.of();
    }
    if (topicClock == null) {
      topicClock = new TopicClock(plan, idleTimeout);
    }
    nextReading = now + Math.min(idleTimeout / 2, LONGEST_BETWEEN_READINGS);
    return topicClock.read(now).stream()
        .flatMap(topic -> idle.stream().flatMap(reader -> reader.follow(topic, now).stream()))
        .toList();
  }

  /** While a broker is down the position may be unknown, which must not stop the stream. */
  private long knownPosition(TopicPartition partition) {
    try {
      return position(partition, Duration.ZERO);
    } catch (TimeoutException unknown) {
      return 0;
    }
  }

  private List<PartitionRange> assigned() {
    Set<TopicPartition> own = assignment();
    return plan.partitions().stream().filter(range -> own.contains(range.id())).toList();
  }

  @Override
  public void close() {
    if (topicClock != null) {
      topicClock.close();
    }
    close(Duration.ZERO);
  }
}
