package dev.footfall.stream.internal;

import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.CurrencyClaims;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.kafka.internal.PartitionRange;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.RecordFormat;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Widening;
import dev.footfall.stage.internal.Admission;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.Records;
import dev.footfall.stage.internal.RowTally;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.StageWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Parses batches of a topic's records, and admits their rows. */
final class TopicAdmission extends Admission {
  private final RunContext run;
  private final TopicPartition firstPartition;
  private final RecordFormat format;
  private final StageWriter out;
  private final CurrencyClaims currencies;
  private final Map<String, TopicParser> parsers = new HashMap<>();

  private Origin origin = new Origin("", "", 0, new Widening(List.of(), List.of()));
  private TopicTally tally = new TopicTally();
  private long offset;
  private long watermark;

  private record TopicParser(RecordFormat.Parser records, Widening widening) {}

  TopicAdmission(RunContext run, ReadPlan reading, StageWriter out) throws IOException {
    super(run, out);
    this.run = run;
    this.firstPartition = reading.partitions().get(0).id();
    this.format = reading.format();
    this.out = out;
    this.currencies = new CurrencyClaims(run.staging().root(), run.base().accounts());
  }

  /** Sends a batch's blocks, and gives its tally. */
  TopicTally admit(RecordBatch batch) throws IOException {
    tally = new TopicTally(); // First, as a new parser may warn.
    TopicParser parser = parsers.computeIfAbsent(batch.partition().topic(), this::parserOf);
    String source = PartitionRange.label(batch.partition());
    origin = new Origin(source, "offset", batch.partition().partition(), parser.widening());
    for (RecordBatch.Entry entry : batch.entries()) {
      offset = entry.offset();
      watermark = entry.watermark();
      parser.records().parse(offset, entry.value());
    }
    tally.offsets.put(source, batch.next());
    out.addNote(origin.number(), Records.note(Records.REPORT, tally));
    if (batch.isFirst() && batch.partition().equals(firstPartition)) {
      // A bucket has no timers until it is sent something, and each must report.
      out.broadcast(Records.note(Records.BROADCAST, ""));
      sendKept();
    }
    out.flush();
    return tally;
  }

  /** Deals out the state that the run begins with. No time passes until this batch is through. */
  private void sendKept() throws IOException {
    for (String path : run.base().stateFiles()) {
      KeptState.keys(run.staging().resolve(path)).forEach(out::addKept);
    }
  }

  private TopicParser parserOf(String topic) {
    RecordFormat own = format.ofTopic(topic);
    return new TopicParser(own.parser(this), run.plan().widening(SourceSettings.of(own.flags())));
  }

  @Override
  protected Origin origin() {
    return origin;
  }

  @Override
  protected RowTally tally() {
    return tally;
  }

  @Override
  protected long positionOf(RawRow row) {
    return offset;
  }

  @Override
  protected long watermark() {
    return watermark;
  }

  @Override
  protected void check(Event event) {
    if (Horizons.isOverBy(Micros.day(event.localMicros()), event.timeMicros())) {
      // Its day might be closed before it is folded.
      throw new BadRowException(
          RejectReason.BAD_TIME,
          "the day of " + event.localTime() + " is over in every zone by " + event.time());
    }
    currencies.check(event);
  }
}
