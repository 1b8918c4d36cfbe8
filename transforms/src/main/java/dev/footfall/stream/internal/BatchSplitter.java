package dev.footfall.stream.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Encoder;
import dev.footfall.currency.internal.Rates;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Rejection;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.kafka.internal.PartitionRange;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.RecordFormat;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.Signs;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Widening;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableSchemas;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Parses batches of records into a block for each bucket, and counts what becomes of each row. */
final class BatchSplitter implements RowSink {
  private final StreamJob job;
  private final AccountCurrencies currencies;
  private final Map<Integer, BucketBlock> blocks = new TreeMap<>();
  private final Encoder body = new Encoder();
  private final RecordFormat format;
  private final Map<String, TopicParser> parsers = new HashMap<>();
  private Widening widening = new Widening(List.of(), List.of());
  private Tally tally = new Tally();
  private String source = "";
  private long offset;
  private long watermark;

  /** The bucket that gets the partition's tallies and rejects. */
  private int home;

  private record TopicParser(RecordFormat.Parser records, Widening widening) {}

  BatchSplitter(StreamJob job, RecordFormat format) {
    this.job = job;
    this.currencies = new AccountCurrencies(job.folder());
    this.format = format;
  }

  private TopicParser parserOf(String topic) {
    RecordFormat own = format.ofTopic(topic);
    TableSchemas schemas = job.analysis().schemas();
    return new TopicParser(
        own.parser(this),
        Widening.of(SourceSettings.of(own.flags()), schemas.keep(), schemas.metrics()));
  }

  /** Sends a batch's blocks, given the partition's watermark before it, and gives its tally. */
  Tally split(RecordBatch batch, long floor, BiConsumer<Integer, byte[]> send) {
    source = PartitionRange.label(batch.partition());
    home = batch.partition().partition() % job.buckets();
    TopicParser parser = parsers.computeIfAbsent(batch.partition().topic(), this::parserOf);
    widening = parser.widening();
    for (RecordBatch.Entry entry : batch.entries()) {
      offset = entry.offset();
      watermark = Math.max(floor, entry.watermark());
      parser.records().parse(offset, entry.value());
    }
    Tally done = tally;
    tally = new Tally();
    done.offsets.put(source, batch.next());
    block(home).add(done);
    if (batch.edge() != RecordBatch.Edge.NONE) {
      // A bucket has no timers until it is sent something, and each must report.
      IntStream.range(0, job.buckets()).forEach(this::block);
    }
    blocks.forEach((bucket, block) -> send.accept(bucket, block.toBytes()));
    blocks.clear();
    return done;
  }

  @Override
  public void event(Event parsed, RawRow row) {
    Visitor visitor = parsed.visitor();
    if (!job.analysis().sampler().keeps(visitor.key())) {
      tally.sampledOut++;
    } else if (parsed.timeMicros() < watermark) {
      reject(
          row,
          RejectReason.LATE,
          parsed.time() + " is behind the watermark, " + Micros.toInstant(watermark));
    } else if (Horizons.isOverBy(Micros.day(parsed.localMicros()), parsed.timeMicros())) {
      reject(
          row,
          RejectReason.BAD_TIME,
          "the day of " + parsed.localTime() + " is over in every zone by " + parsed.time());
    } else {
      accept(VisitorKey.of(visitor), parsed, row);
    }
  }

  private void accept(VisitorKey visitor, Event parsed, RawRow row) {
    Rates rates = job.analysis().rates();
    Event event;
    try {
      event = rates == null ? parsed : rates.convert(parsed);
      currencies.check(event);
    } catch (BadRowException bad) {
      reject(row, bad.reason(), bad.detail());
      return;
    }
    tally.accept(event);
    body.clear();
    EventCodec.encodeBody(widening.apply(Signs.takenOff(event)), body);
    block(visitor.bucket(job.buckets())).add(event.timeMicros(), visitor, body.toByteArray());
  }

  @Override
  public void exclude(String reason) {
    tally.exclude(reason);
  }

  @Override
  public void reject(RawRow row, RejectReason reason, String detail) {
    Rejection rejection = new Rejection(source, offset, reason.label(), detail, row.text());
    tally.reject(rejection);
    if (job.analysis().tables().contains(Table.REJECTS)) {
      block(home).add(rejection);
    }
  }

  @Override
  public void warn(String message) {
    tally.warn(message);
  }

  @Override
  public void placeholder(String field) {
    tally.placeholder(field);
  }

  @CanIgnoreReturnValue
  private BucketBlock block(int bucket) {
    return blocks.computeIfAbsent(bucket, absent -> new BucketBlock());
  }
}
