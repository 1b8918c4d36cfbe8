package dev.footfall.kafka.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Tries the oldest and the newest records of each partition of a topic. If none of them parses, the
 * format is wrong, and to read on would only move the offsets past every record.
 */
public final class TopicSample {
  private static final int AT_EACH_END = 100;

  private final RecordProbe probe;

  /** The topics that are known to have a record that parses. */
  private final Set<String> readable = new HashSet<>();

  public TopicSample(RecordProbe probe) {
    this.probe = probe;
  }

  /** Refuses a topic of which nothing parses. */
  public void check(Topics topics, ReadPlan plan, String topic) {
    List<PartitionRange> ranges =
        plan.partitionsWith(topics.existing(List.of(topic))).stream()
            .filter(range -> range.topic().equals(topic))
            .toList();
    Map<TopicPartition, Long> firsts = topics.firsts(ranges);
    Map<TopicPartition, Long> ends = topics.ends(firsts.keySet());
    Map<TopicPartition, Long> afterOldest =
        Maps.transformEntries(
            firsts,
            (id, first) ->
                Math.min(requireNonNull(first) + AT_EACH_END, ends.getOrDefault(id, 0L)));
    List<String> faults = new ArrayList<>();
    Consumer<ConsumerRecord<byte[], byte[]>> trial = record -> take(record, faults);
    topics.read(firsts, afterOldest, trial);
    if (!readable.contains(topic)) {
      topics.read(Topics.lastBefore(ends, AT_EACH_END, afterOldest), ends, trial);
    }
    if (!readable.contains(topic) && faults.size() >= probe.fewestToStop(plan)) {
      throw new UnusableInputException(
          "Nothing in the topic %s can be read: %d of its oldest and newest records were tried. The first is at %s. %s"
              .formatted(topic, faults.size(), faults.get(0), probe.advice()));
    }
  }

  /** The same, for a running job: a topic may have been empty when the command checked it. */
  public void watch(RecordBatch batch, ReadPlan.Source source) throws IOException {
    String topic = batch.partition().topic();
    if (readable.contains(topic) || batch.entries().isEmpty()) {
      return;
    } else if (batch.entries().stream().anyMatch(entry -> probe.faultOf(topic, entry).isEmpty())) {
      readable.add(topic);
      return;
    }
    ReadPlan plan = source.reading();
    try (Topics topics = new Topics(plan.brokers())) {
      check(topics, plan, topic);
    } catch (TimeoutException e) {
      // A running job waits for its brokers. The next batch asks again.
    }
  }

  private void take(ConsumerRecord<byte[], byte[]> record, List<String> faults) {
    if (!readable.contains(record.topic())) {
      String place = "partition " + record.partition() + ", offset " + record.offset();
      probe
          .faultOf(record.topic(), RecordBatch.Entry.of(record, Micros.EARLIEST, /* raw= */ true))
          .ifPresentOrElse(
              fault -> faults.add(place + ": " + fault), () -> readable.add(record.topic()));
    }
  }
}
