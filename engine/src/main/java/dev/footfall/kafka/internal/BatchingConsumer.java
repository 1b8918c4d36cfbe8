package dev.footfall.kafka.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * For a run that {@link ReadPlan#usesKafkaIo}: a consumer whose every record is a {@link
 * RecordBatch}, at the offset of the last record in it, so that the right position is checkpointed.
 */
final class BatchingConsumer extends KafkaConsumer<byte[], byte[]> {
  private final ReadPlan plan;
  private @Nullable Fetcher fetcher;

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

  private BatchingConsumer(ReadPlan plan) {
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
    if (fetcher == null) {
      fetcher = new Fetcher(plan);
      for (PartitionRange range : assigned()) {
        fetcher.begin(range.between(position(range.id()), range.end()), plan.floor());
      }
    }
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> records = new HashMap<>();
    for (RecordBatch batch : fetcher.poll(Micros.of(Instant.now()))) {
      TopicPartition from = batch.partition();
      records.put(
          from,
          List.of(
              new ConsumerRecord<>(
                  from.topic(), from.partition(), batch.next() - 1, new byte[0], batch.toBytes())));
    }
    return new ConsumerRecords<>(records);
  }

  private List<PartitionRange> assigned() {
    Set<TopicPartition> own = assignment();
    return plan.partitions().stream().filter(range -> own.contains(range.id())).toList();
  }

  @Override
  public void close() {
    if (fetcher != null) {
      fetcher.close();
    }
    close(Duration.ZERO);
  }
}
