package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.kafka.internal.Brokers;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.kafka.internal.RecordFormat;
import dev.footfall.kafka.internal.RecordProbe;
import dev.footfall.kafka.internal.Topics;
import dev.footfall.stage.internal.AnalysisPlan;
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
 * @param probe by which a topic that has nothing to read is refused; null to read on regardless
 * @param events null for a command that takes records as they are, and has no event time
 */
public record StreamRequest(
    Brokers brokers,
    Set<String> topics,
    Map<String, String> flags,
    Start startFrom,
    boolean stopAtEnd,
    Duration flushInterval,
    @Nullable String checkpointDir,
    @Nullable Integer buckets,
    boolean rebuild,
    StreamOutput output,
    @Nullable RecordProbe probe,
    @Nullable Events events) {
  /** How {@code analyze} makes events of records, and what it does with them. */
  public record Events(RecordFormat format, AnalysisPlan analysis, @Nullable Long idleTimeout) {}

  public RecordFormat format() {
    return events == null ? ReadPlan.RAW : events.format();
  }

  /** Only a request of {@code analyze} has one. */
  public AnalysisPlan analysis() {
    return requireNonNull(events).analysis();
  }

  public @Nullable Long idleTimeout() {
    return events == null ? null : events.idleTimeout();
  }

  long lateness() {
    return events == null ? 0 : events.analysis().lateness();
  }

  /** A choice of first offsets. */
  public interface Start {
    Map<TopicPartition, Long> offsets(Topics topics, Collection<TopicPartition> partitions);
  }
}
