package dev.footfall.kafka.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import java.io.Closeable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Asks a cluster about its topics. Every call may throw {@link KafkaException}. */
public final class Topics implements Closeable {
  private static final Duration POLL = Duration.ofMillis(20);

  private final Brokers brokers;
  private final KafkaConsumer<byte[], byte[]> consumer;

  /** A consumer remembers a topic that it has read for minutes, so this one reads none. */
  private @Nullable KafkaConsumer<byte[], byte[]> lister;

  public Topics(Brokers brokers) {
    this.brokers = brokers;
    this.consumer = brokers.open(null);
  }

  /** Every partition of the topics, in order. It refuses a topic that does not exist. */
  public List<TopicPartition> partitions(Collection<String> topics) {
    List<TopicPartition> partitions = existing(topics);
    for (String topic : new TreeSet<>(topics)) {
      if (!partitions.contains(new TopicPartition(topic, 0))) {
        throw new UnusableInputException(
            "Kafka at %s has no topic %s.%s Check the name, or create it."
                .formatted(
                    brokers.servers(),
                    topic,
                    Spelling.hint(topic, consumer.listTopics().keySet())));
      }
    }
    return partitions;
  }

  /** The partitions that the topics have at this moment, in order. */
  List<TopicPartition> existing(Collection<String> topics) {
    if (lister == null) {
      lister = brokers.open(null);
    }
    List<TopicPartition> partitions = new ArrayList<>();
    for (String topic : new TreeSet<>(topics)) {
      IntStream.range(0, lister.partitionsFor(topic).size())
          .forEach(index -> partitions.add(new TopicPartition(topic, index)));
    }
    return partitions;
  }

  /** The oldest offsets that the cluster still has. */
  public Map<TopicPartition, Long> beginnings(Collection<TopicPartition> partitions) {
    return consumer.beginningOffsets(partitions);
  }

  /** The offsets after the newest records. */
  public Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions) {
    return consumer.endOffsets(partitions);
  }

  /** The first offsets whose Kafka timestamps are at or after a time; else the ends. */
  public Map<TopicPartition, Long> offsetsAt(Collection<TopicPartition> partitions, Instant time) {
    Map<TopicPartition, Long> offsets = new HashMap<>(ends(partitions));
    consumer
        .offsetsForTimes(Maps.toMap(partitions, partition -> Math.max(0, time.toEpochMilli())))
        .forEach(
            (partition, found) -> {
              if (found != null) {
                offsets.put(partition, found.offset());
              }
            });
    return offsets;
  }

  /** The offsets that the consumer group has committed; else the beginnings. */
  public Map<TopicPartition, Long> committed(Collection<TopicPartition> partitions) {
    String group =
        brokers
            .groupId()
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        "--startFrom=committed needs a group. Pass --consumerGroup=NAME."));
    Map<TopicPartition, Long> offsets = new HashMap<>(beginnings(partitions));
    try (KafkaConsumer<byte[], byte[]> member = brokers.open(group)) {
      member
          .committed(Set.copyOf(partitions))
          .forEach(
              (partition, found) -> {
                if (found != null) {
                  offsets.put(partition, found.offset());
                }
              });
    }
    return offsets;
  }

  /** The event time that the records just before some offsets have reached. */
  public long timeAt(
      RecordFormat format, List<PartitionRange> ranges, Map<TopicPartition, Long> ends) {
    Map<TopicPartition, PartitionClock> clocks =
        Maps.toMap(PartitionRange.ids(ranges), id -> new PartitionClock());
    Map<String, ToLongFunction<byte @Nullable []>> times = new HashMap<>();
    long now = Micros.of(Instant.now());
    read(
        lastBefore(ends, PartitionClock.WINDOW, firsts(ranges)),
        ends,
        record ->
            requireNonNull(clocks.get(new TopicPartition(record.topic(), record.partition())))
                .add(
                    times
                        .computeIfAbsent(record.topic(), topic -> format.ofTopic(topic).times())
                        .applyAsLong(record.value()),
                    now));
    return PartitionClock.furthest(clocks.values());
  }

  /** The oldest offsets of a stream that the cluster still has. */
  Map<TopicPartition, Long> firsts(List<PartitionRange> ranges) {
    Map<TopicPartition, Long> firsts = new HashMap<>(beginnings(PartitionRange.ids(ranges)));
    ranges.forEach(range -> firsts.merge(range.id(), range.origin(), Math::max));
    return firsts;
  }

  /** The offsets that are so many before some ends, but not before some firsts. */
  static Map<TopicPartition, Long> lastBefore(
      Map<TopicPartition, Long> ends, int count, Map<TopicPartition, Long> firsts) {
    return Maps.transformEntries(
        firsts, (id, first) -> Math.max(requireNonNull(first), ends.getOrDefault(id, 0L) - count));
  }

  /** Reads the records from some offsets until some others. */
  void read(
      Map<TopicPartition, Long> starts,
      Map<TopicPartition, Long> ends,
      Consumer<ConsumerRecord<byte[], byte[]>> reader) {
    consumer.assign(starts.keySet());
    starts.forEach(consumer::seek);
    Instant deadline = Instant.now().plus(Brokers.PATIENCE);
    while (pauseThoseAt(ends) < starts.size()) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        if (record.offset() < ends.getOrDefault(partition, 0L)) {
          reader.accept(record);
        }
        deadline = Instant.now().plus(Brokers.PATIENCE);
      }
      if (Instant.now().isAfter(deadline)) {
        throw new TimeoutException("the records did not come");
      }
    }
    consumer.unsubscribe();
  }

  private int pauseThoseAt(Map<TopicPartition, Long> ends) {
    List<TopicPartition> done =
        consumer.assignment().stream()
            .filter(partition -> consumer.position(partition) >= ends.getOrDefault(partition, 0L))
            .toList();
    consumer.resume(consumer.assignment());
    consumer.pause(done);
    return done.size();
  }

  /** The fault of a stream that needs records which the cluster no longer has. */
  public static UnusableInputException gone(TopicPartition partition, long offset) {
    return new UnusableInputException(
        "Kafka no longer has offset %d of %s: it has expired, or the topic was made anew. Start the stream again in a new folder."
            .formatted(offset, PartitionRange.label(partition)));
  }

  @Override
  public void close() {
    consumer.close(Duration.ZERO);
    if (lister != null) {
      lister.close(Duration.ZERO);
    }
  }
}
