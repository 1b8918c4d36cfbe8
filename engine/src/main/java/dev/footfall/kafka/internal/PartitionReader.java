package dev.footfall.kafka.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Makes one partition's records into batches, and keeps its watermark. */
final class PartitionReader {
  /** A shorter pause than this is not worth asking the broker about. */
  private static final long SHORTEST_SILENCE = Micros.SECOND;

  private final ReadPlan plan;
  private final PartitionRange range;
  private final ToLongFunction<byte @Nullable []> times;
  private final PartitionClock clock = new PartitionClock();
  private final Deque<ReaderMark.Offer> offers;
  private long next;
  private long watermark;
  private long lastHeard;
  private boolean isNew;

  /**
   * Goes on from a position. Records before it are taken too, but only to set the clock.
   *
   * @param isNew whether the run has yet to give a batch of the partition
   */
  PartitionReader(
      ReadPlan plan,
      PartitionRange range,
      ReaderMark.Position from,
      boolean isNew,
      ToLongFunction<byte @Nullable []> times) {
    this.plan = plan;
    this.range = range;
    this.times = times;
    this.next = from.next();
    this.watermark = from.watermark();
    this.offers = new ArrayDeque<>(from.offers());
    this.isNew = isNew;
  }

  TopicPartition partition() {
    return range.id();
  }

  ReaderMark.Position position() {
    return new ReaderMark.Position(partition(), next, watermark, List.copyOf(offers));
  }

  boolean hasEnded() {
    return watermark == Fold.END;
  }

  /** The batch that a poll's records make, if there is any news in them. */
  Optional<RecordBatch> take(
      List<ConsumerRecord<byte[], byte[]>> records, long position, long now) {
    List<RecordBatch.Entry> entries = new ArrayList<>(records.size());
    long before = next;
    boolean raw = plan.readsRaw();
    for (ConsumerRecord<byte[], byte[]> record : records) {
      if (record.offset() >= range.end()) {
        next = range.end();
        break;
      }
      long time = times.applyAsLong(record.value());
      if (record.offset() >= next) {
        entries.add(RecordBatch.Entry.of(record, watermark, raw));
        next = record.offset() + 1;
        // Records with no time, however many, must not hold the others back.
        if (time != Micros.EARLIEST) {
          lastHeard = now;
          offers.clear();
        }
      }
      clock.add(time, now);
      watermark = Math.max(watermark, clock.time() - plan.lateness());
    }
    // Compaction and transactions leave offsets with no record, which only the position shows.
    next = Math.min(Math.max(next, position), range.end());
    if (next == range.end()) {
      watermark = Fold.END;
    } else if (next == before && !isNew) {
      return Optional.empty();
    }
    RecordBatch batch = new RecordBatch(partition(), isNew, hasEnded(), next, entries);
    isNew = false;
    return Optional.of(batch);
  }

  boolean isSilent(long now) {
    return now - lastHeard >= Math.min(SHORTEST_SILENCE, plan.idleWait() / 2);
  }

  /**
   * Follows the topic's time, if the broker has confirmed that nothing here is unread. It takes a
   * time only when it has had no record for the whole wait since the topic was there: in a replay,
   * days of records can reach one partition a moment before the next.
   */
  void follow(TopicClock.Reading topic, long now) {
    if (next < topic.ends().getOrDefault(partition(), PartitionRange.ENDLESS)) {
      return;
    }
    offers.addLast(new ReaderMark.Offer(now, topic.time()));
    while (offers.getFirst().seen() + plan.idleWait() <= now) {
      watermark = Math.max(watermark, offers.removeFirst().time() - plan.lateness());
    }
    if (watermark > Micros.EARLIEST) {
      watermark = Math.max(watermark, Math.min(watermark + topic.drift(), now - plan.lateness()));
    }
  }
}
