package dev.footfall.stream.internal;

import dev.footfall.analysis.internal.AnalysisPlan;
import dev.footfall.kafka.internal.Brokers;
import dev.footfall.kafka.internal.RecordFormat;
import dev.footfall.kafka.internal.Topics;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of a stream's folder. Times are in microseconds.
 *
 * @param flags the values of the flags that a folder keeps, the left-out ones filled in
 * @param startFrom finds the offsets at which a new folder starts
 * @param buckets how many a new folder has; null for the default
 */
public record StreamRequest(
    Brokers brokers,
    Set<String> topics,
    RecordFormat format,
    Map<String, String> flags,
    AnalysisPlan analysis,
    Start startFrom,
    boolean stopAtEnd,
    Duration flushInterval,
    @Nullable Long idleTimeout,
    @Nullable String checkpointDir,
    @Nullable Integer buckets,
    boolean rebuild) {

  /** A choice of first offsets. */
  public interface Start {
    Map<TopicPartition, Long> offsets(Topics topics, Collection<TopicPartition> partitions);
  }
}
