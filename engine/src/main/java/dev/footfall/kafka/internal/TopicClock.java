package dev.footfall.kafka.internal;

import dev.footfall.event.internal.Micros;
import java.io.Closeable;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * The time for idle partitions to follow: that of the topic's newest records. The wall clock would
 * make a replay of old data late. While the whole topic is silent, it runs on at the wall's pace.
 */
final class TopicClock implements Closeable {
  private final Topics topics;
  private final ReadPlan plan;
  private final long idleTimeout;
  private Map<TopicPartition, Long> ends = Map.of();
  private long time = Micros.EARLIEST;
  private long changedAt;
  private long driftedTo;

  /**
   * What the broker said.
   *
   * @param ends each partition's end offset
   * @param drift how much silent time has passed that no earlier reading told of
   */
  record Reading(Map<TopicPartition, Long> ends, long time, long drift) {}

  TopicClock(ReadPlan plan, long idleTimeout) {
    this.topics = new Topics(plan.brokers());
    this.plan = plan;
    this.idleTimeout = idleTimeout;
  }

  /** Asks the broker. One that does not answer is no sign of silence, so there is no reading. */
  Optional<Reading> read(long now) {
    try {
      Map<TopicPartition, Long> latest = topics.ends(plan.ids());
      if (!latest.equals(ends)) {
        time = topics.timeAt(plan, latest);
        ends = latest;
        changedAt = now;
        driftedTo = now;
      }
    } catch (TimeoutException unreachable) {
      ends = Map.of();
      return Optional.empty();
    }
    long drift = now - changedAt < idleTimeout ? 0 : Math.max(0, now - driftedTo);
    driftedTo += drift;
    return Optional.of(new Reading(ends, time, drift));
  }

  @Override
  public void close() {
    topics.close();
  }
}
