package dev.footfall.kafka.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.event.Event;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The oldest and the newest records of each partition of a topic. If none of them parses, the
 * format is wrong, and to read on would only move the offsets past every record.
 */
public final class TopicSample {
  private static final int AT_EACH_END = 100;

  /** A job that follows a topic is not stopped by a few stray records before the first good one. */
  private static final int FEWEST_TO_STOP_A_FOLLOWER = 10;

  private final String topic;
  private final RecordFormat.Parser parser;
  private boolean parses;
  private int rejected;
  private String place = "";
  private String firstFault = "";

  private TopicSample(String topic, RecordFormat format) {
    this.topic = topic;
    this.parser = format.parser(new Sink());
  }

  /** Refuses a topic of which nothing parses. Gives whether something does. */
  @CanIgnoreReturnValue
  public static boolean check(Topics topics, ReadPlan plan, String topic) {
    List<PartitionRange> ranges =
        plan.partitions().stream().filter(range -> range.topic().equals(topic)).toList();
    Map<TopicPartition, Long> firsts = topics.firsts(ranges);
    Map<TopicPartition, Long> ends = topics.ends(firsts.keySet());
    TopicSample sample = new TopicSample(topic, plan.format().ofTopic(topic));
    Map<TopicPartition, Long> afterOldest =
        Maps.transformEntries(
            firsts,
            (id, first) ->
                Math.min(requireNonNull(first) + AT_EACH_END, ends.getOrDefault(id, 0L)));
    topics.read(firsts, afterOldest, sample::take);
    if (!sample.parses) {
      topics.read(Topics.lastBefore(ends, AT_EACH_END, afterOldest), ends, sample::take);
    }
    if (!sample.parses && sample.rejected >= (plan.hasEnd() ? 1 : FEWEST_TO_STOP_A_FOLLOWER)) {
      throw sample.refusal();
    }
    return sample.parses;
  }

  private void take(ConsumerRecord<byte[], byte[]> record) {
    if (!parses) {
      place = "partition " + record.partition() + ", offset " + record.offset();
      parser.parse(record.offset(), record.value());
    }
  }

  private UnusableInputException refusal() {
    return new UnusableInputException(
        "Nothing in the topic %s can be read: %d of its oldest and newest records were tried. The first is at %s. Check --format, --header and --columns; Avro and Protobuf are not read. To go on regardless, pass --maxRejectShare=1."
            .formatted(topic, rejected, firstFault));
  }

  private final class Sink implements RowSink {
    @Override
    public void event(Event event, RawRow row) {
      parses = true;
    }

    @Override
    public void exclude(String reason) {
      parses = true;
    }

    @Override
    public void reject(RawRow row, RejectReason reason, String detail) {
      if (rejected++ == 0) {
        firstFault = place + ": " + detail;
      }
    }

    @Override
    public void warn(String message) {}
  }
}
