package dev.footfall.kafka.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.event.internal.Micros;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What one run reads, and how it tells the time. Times are in microseconds.
 *
 * @param partitions those known at the launch; a run with no end reads any that are added, too
 * @param idleTimeout after which a silent partition follows the others, and a silent topic the wall
 *     clock; null for the default wait, and no wall clock
 * @param floor the watermark that the run starts from
 * @param initial how many of the partitions, the first ones, the run began with
 * @param usesKafkaIo whether those are read through {@code KafkaIO}, as they must be in a run that
 *     version 1 began, since its checkpoints hold that source
 */
public record ReadPlan(
    Brokers brokers,
    RecordFormat format,
    List<PartitionRange> partitions,
    long lateness,
    @Nullable Long idleTimeout,
    long floor,
    int initial,
    boolean usesKafkaIo) {
  private static final long DEFAULT_IDLE_WAIT = 20 * Micros.SECOND;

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

  public Set<String> topics() {
    return partitions.stream()
        .map(PartitionRange::topic)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** What the run reads, given some partitions that its topics are known to have. */
  public List<PartitionRange> partitionsWith(Collection<TopicPartition> known) {
    return hasEnd() ? partitions : PartitionRange.withAdded(partitions, known);
  }

  /** How long a partition with nothing unread holds the others back. */
  long idleWait() {
    return requireNonNullElse(idleTimeout, DEFAULT_IDLE_WAIT);
  }

  List<TopicPartition> initialIds() {
    return PartitionRange.ids(partitions.subList(0, initial));
  }

  /** Whether a partition is one of so many readers'. The answer holds for the whole run. */
  boolean isReadBy(TopicPartition partition, int reader, int readers) {
    int index = initialIds().indexOf(partition);
    return index < 0
        ? partition.partition() % readers == reader
        : !usesKafkaIo && index % readers == reader;
  }
}
