package dev.footfall.kafka.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Makes one partition's records into batches, and keeps its watermark. */
final class PartitionReader {
  private final PartitionRange range;
  private final long lateness;
  private final boolean raw;
  private final ToLongFunction<byte @Nullable []> times;
  private final PartitionClock clock = new PartitionClock();
  private long next;
  private long watermark;
  private long lastHeard;
  private boolean started;

  /** Starts at an offset. Records before it are taken too, but only to set the clock. */
  PartitionReader(
      ReadPlan plan,
      PartitionRange range,
      long next,
      ToLongFunction<byte @Nullable []> times,
      long now) {
    this.range = range;
    this.lateness = plan.lateness();
    this.raw = plan.readsRaw();
    this.times = times;
    this.next = next;
    this.watermark = plan.floor();
    this.lastHeard = now;
  }

  TopicPartition partition() {
    return range.id();
  }

  /** The batch that a poll's records make, if there is any news in them. */
  Optional<RecordBatch> take(
      List<ConsumerRecord<byte[], byte[]>> records, long position, long now) {
    List<RecordBatch.Entry> entries = new ArrayList<>(records.size());
    long before = next;
    for (ConsumerRecord<byte[], byte[]> record : records) {
      if (record.offset() >= next && record.offset() < range.end()) {
        entries.add(
            new RecordBatch.Entry(
                record.offset(),
                watermark,
                record.value(),
                record.timestamp(),
                raw ? headersOf(record) : Map.of()));
      }
      if (record.offset() < range.end()) {
        clock.add(times.applyAsLong(record.value()), now);
        watermark = Math.max(watermark, clock.time() - lateness);
      }
      next = Math.max(next, record.offset() + 1);
      lastHeard = now;
    }
    // Compaction and transactions leave offsets with no record, which only the position shows.
    next = Math.min(Math.max(next, position), range.end());
    RecordBatch.Edge edge =
        next == range.end()
            ? RecordBatch.Edge.LAST
            : started ? RecordBatch.Edge.NONE : RecordBatch.Edge.FIRST;
    started = true;
    return edge == RecordBatch.Edge.NONE && records.isEmpty() && next == before
        ? Optional.empty()
        : Optional.of(new RecordBatch(partition(), edge, next, watermark, 0, 0, entries));
  }

  private static Map<String, byte[]> headersOf(ConsumerRecord<byte[], byte[]> record) {
    Map<String, byte[]> headers = new TreeMap<>();
    record
        .headers()
        .forEach(header -> headers.compute(header.key(), (key, earlier) -> header.value()));
    return headers;
  }

  /** How long it is since a record came. */
  long silence(long now) {
    return now - lastHeard;
  }

  /** Takes the topic's time, if the broker has confirmed that nothing here is unread. */
  Optional<RecordBatch> follow(TopicClock.Reading topic, long now) {
    if (next < topic.ends().getOrDefault(partition(), PartitionRange.ENDLESS)) {
      return Optional.empty();
    }
    watermark = Math.max(watermark, topic.time() - lateness);
    return Optional.of(
        new RecordBatch(
            partition(),
            RecordBatch.Edge.NONE,
            next,
            watermark,
            topic.drift(),
            now - lateness,
            List.of()));
  }
}
