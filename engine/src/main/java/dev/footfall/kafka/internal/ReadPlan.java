package dev.footfall.kafka.internal;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What one run reads, and how it tells the time. Times are in microseconds.
 *
 * @param idleTimeout after which a silent partition follows the others; null for never
 * @param floor the watermark that the run starts from
 */
public record ReadPlan(
    Brokers brokers,
    RecordFormat format,
    List<PartitionRange> partitions,
    long lateness,
    @Nullable Long idleTimeout,
    long floor) {
  /** The format of a run that takes records as they are, with their headers and no event time. */
  public static final RecordFormat RAW = new RecordFormat(Map.of(), "", Map.of());

  /**
   * Where workers find the plan. A checkpoint holds the serialized source, so what may change from
   * one launch to the next, such as the brokers and the end offsets, must stay outside it.
   */
  public interface Source extends Serializable {
    ReadPlan reading() throws IOException;
  }

  /** Whether the run stops by itself. */
  public boolean hasEnd() {
    return partitions.get(0).end() != PartitionRange.ENDLESS;
  }

  /** Whether its format is {@link #RAW}. */
  public boolean readsRaw() {
    return format.flags().isEmpty();
  }

  public List<TopicPartition> ids() {
    return partitions.stream().map(PartitionRange::id).toList();
  }
}
