package dev.footfall.stream.internal;

import dev.footfall.kafka.internal.PartitionRange;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.kafka.internal.Topics;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Asks a stream's brokers how far it is behind its topics. */
public final class UnreadRecords {
  private UnreadRecords() {}

  /** The records past those that a run has published, in partitions added since too. */
  public static long count(StreamPlan plan, @Nullable StreamManifest manifest) throws IOException {
    ReadPlan reading = plan.reading();
    try (Topics topics = new Topics(reading.brokers())) {
      List<TopicPartition> partitions =
          topics.partitions(
              reading.partitions().stream().map(PartitionRange::topic).distinct().toList());
      Map<TopicPartition, Long> next = new HashMap<>(topics.beginnings(partitions));
      reading.partitions().forEach(range -> next.put(range.id(), range.start()));
      next.putAll(manifest == null ? Map.of() : manifest.offsets());
      return topics.ends(partitions).entrySet().stream()
          .mapToLong(end -> end.getValue() - next.getOrDefault(end.getKey(), 0L))
          .sum();
    } catch (KafkaException e) {
      throw reading.brokers().explain(e);
    }
  }
}
