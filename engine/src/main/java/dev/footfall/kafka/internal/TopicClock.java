package dev.footfall.kafka.internal;

import dev.footfall.event.internal.Micros;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/**
 * The time for idle partitions to follow: that of the topic's newest records. The wall clock would
 * make a replay of old data late. Given an idle timeout, it runs on at the wall's pace while the
 * whole topic is silent.
 */
final class TopicClock {
  private static final int READINGS_IN_A_WAIT = 4;

  private final ReadPlan plan;
  private final Topics topics;
  private Map<TopicPartition, Long> ends = Map.of();
  private long time = Micros.EARLIEST;
  private long changedAt;
  private long driftedTo;
  private long nextReading;

  /**
   * What the broker said.
   *
   * @param ends each partition's end offset
   * @param drift how much silent time has passed that no earlier reading told of
   */
  record Reading(Map<TopicPartition, Long> ends, long time, long drift) {}

  TopicClock(ReadPlan plan, Topics topics) {
    this.plan = plan;
    this.topics = topics;
  }

  /** Asks the broker, unless it has lately. */
  Optional<Reading> read(List<PartitionRange> partitions, long now) {
    if (now < nextReading) {
      return Optional.empty();
    }
    nextReading = now + plan.idleWait() / READINGS_IN_A_WAIT;
    Map<TopicPartition, Long> latest = topics.ends(PartitionRange.ids(partitions));
    if (!latest.equals(ends)) {
      time = topics.timeAt(plan.format(), partitions, latest);
      ends = latest;
      changedAt = now;
      driftedTo = now;
    }
    boolean drifts = plan.idleTimeout() != null && now - changedAt >= plan.idleWait();
    long drift = drifts ? Math.max(0, now - driftedTo) : 0;
    driftedTo += drift;
    return Optional.of(new Reading(ends, time, drift));
  }

  /** Counts the topic's silence afresh from the next reading. */
  void forget() {
    ends = Map.of();
  }
}
