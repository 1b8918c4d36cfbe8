package dev.footfall.kafka.internal;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * The offsets of a partition that one run reads.
 *
 * @param origin where the folder's first run began; nothing before it has a say in the time
 * @param start the first offset
 * @param end the offset after the last, or {@link #ENDLESS}
 */
public record PartitionRange(String topic, int partition, long origin, long start, long end)
    implements Serializable {
  public static final long ENDLESS = Long.MAX_VALUE;

  public TopicPartition id() {
    return new TopicPartition(topic, partition);
  }

  /** How rejects and manifests name the partition. */
  public static String label(TopicPartition partition) {
    return partition.topic() + "/" + partition.partition();
  }

  /** Undoes {@link #label}. */
  public static TopicPartition idOf(String label) {
    int slash = label.lastIndexOf('/');
    return new TopicPartition(
        label.substring(0, slash), Integer.parseInt(label.substring(slash + 1)));
  }

  public static List<TopicPartition> ids(List<PartitionRange> ranges) {
    return ranges.stream().map(PartitionRange::id).toList();
  }

  /** Some ranges, and after them the whole of each partition that they lack. */
  public static List<PartitionRange> withAdded(
      List<PartitionRange> known, Collection<TopicPartition> partitions) {
    Set<TopicPartition> ids = Set.copyOf(ids(known));
    return Stream.concat(
            known.stream(),
            partitions.stream()
                .filter(id -> !ids.contains(id))
                .map(id -> new PartitionRange(id.topic(), id.partition(), 0, 0, ENDLESS)))
        .toList();
  }

  /** The same partition, over other offsets. */
  public PartitionRange between(long from, long to) {
    return new PartitionRange(topic, partition, origin, from, to);
  }
}
