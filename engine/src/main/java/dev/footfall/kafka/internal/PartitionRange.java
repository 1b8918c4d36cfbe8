package dev.footfall.kafka.internal;

import java.io.Serializable;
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

  /** The same partition, over other offsets. */
  public PartitionRange between(long from, long to) {
    return new PartitionRange(topic, partition, origin, from, to);
  }
}
