package dev.footfall.stream.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.BucketFold;
import dev.footfall.stage.internal.KeyFold;
import dev.footfall.stage.internal.KeyState;
import dev.footfall.stage.internal.RecordSource;
import dev.footfall.stage.internal.Records;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.StageWriter;
import dev.footfall.stage.internal.Summarizer;
import dev.footfall.table.internal.Staging;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Folds a bucket's events up to a time, and stages the rows that this makes final. */
final class Flush implements Closeable {
  /** What is handed on waits for the end of the flush, unless there is more than this. */
  private static final int MOST_GATHERED = 1 << 20;

  private final Bucket bucket;
  private final Sender next;
  private final RunContext run;
  private final Staging staging;
  private final BucketFold fold;
  private final ExternalSorter ready = new ExternalSorter(ExternalSorter.budgetPerCore());
  private final TopicTally tally = new TopicTally();

  /** For each bucket of the next stage, the records that this flush has for it. */
  private final Map<Integer, Encoder> handedOn = new HashMap<>();

  /** The time that the bucket had folded to before this flush. */
  private final long began;

  private int gathered;
  private List<String> spills = List.of();

  /** Sends a bucket of the next stage its part of a handoff. */
  interface Sender {
    void send(FoldKey stage, int bucket, Handoff handoff);
  }

  Flush(StreamJob job, Bucket bucket, Sender next) {
    String part = String.format(Locale.ROOT, "%s-%08d", bucket.name(), bucket.head.flushes + 1);
    this.bucket = bucket;
    this.next = next;
    this.began = bucket.head.foldedTo;
    this.run = job.context();
    this.staging = job.staging(part);
    this.fold =
        new BucketFold(
            run.plan(),
            bucket.stage,
            bucket.number,
            staging,
            part,
            new StageWriter(run, this::gather));
  }

  private void gather(FoldKey stage, int number, Block block) {
    byte[] records = block.take();
    handedOn.computeIfAbsent(number, first -> new Encoder()).writeRaw(records, 0, records.length);
    gathered += records.length;
    if (gathered > MOST_GATHERED) {
      handOn(began);
    }
  }

  /** Sends every bucket of the next stage what there is for it, and how far this one has come. */
  void handOn(long through) {
    FoldKey stage = bucket.stage.next();
    long number = ++bucket.head.handoffs;
    for (int i = 0; stage != null && i < run.bucketsOf(stage); i++) {
      byte[] block = handedOn.getOrDefault(i, new Encoder()).toByteArray();
      next.send(stage, i, new Handoff(bucket.number, number, through, block));
    }
    handedOn.clear();
    gathered = 0;
  }

  /** A flush in the course of a run. */
  FlushReport upTo(long watermark) throws IOException {
    long until = Math.max(bucket.stage.behind(watermark), bucket.head.foldedTo);
    spills = bucket.waiting.takeBefore(until, this::take);
    for (byte[] key : bucket.keys.takeDue(until)) {
      ready.add(Records.wake(key));
    }
    RecordCursor sorted = ready.sorted();
    for (boolean more = sorted.next(); more; ) {
      KeyFold turn = fold.begin(sorted);
      byte[] key = turn.keyBytes();
      KeyState before = bucket.keys.get(key);
      turn.startFrom(before);
      more = turn.addAll(sorted);
      bucket.keys.replace(key, before, turn.pause(until));
    }
    bucket.keys.save();
    bucket.head.foldedTo = until;
    return report(fold.finish(), null);
  }

  /** The run's last flush, which does just what a batch does with the same records. */
  FlushReport toEnd(long horizon) throws IOException {
    long until = Math.max(horizon, bucket.head.foldedTo + bucket.stage.lag());
    spills = bucket.waiting.takeBefore(Fold.END, this::take);
    bucket.keys.addAllTo(ready);
    RecordCursor sorted = ready.sorted();
    if (sorted.next()) {
      fold.foldToEnd(sorted, Horizons.at(until));
    }
    BucketFold.Staged staged = fold.finish();
    bucket.head.foldedTo = bucket.stage.behind(until);
    bucket.head.keys = fold.keptKeys();
    bucket.head.keyBytes = fold.keptBytes();
    bucket.head.openDays.clear();
    return report(staged, new FlushReport.Last(encode(fold.results().openSums()), staged.state()));
  }

  private void take(RecordCursor record, long time) throws IOException {
    if (Records.isOfAKey(record)) {
      boolean isRead = bucket.stage.key() != FoldKey.PERSON && time != Long.MIN_VALUE;
      if (isRead && time < bucket.head.foldedTo) {
        rejectOvertaken(Records.eventOf(record));
      } else {
        ready.add(record);
      }
    } else if (Records.sectionOf(record) == Records.REPORT) {
      tally.add(Records.readNote(record, TopicTally.class));
    } else if (Records.sectionOf(record) == Records.REJECTION) {
      fold.writeNote(record);
    }
  }

  /** Late rows are caught as they are read. This is for a runner whose watermark ran ahead. */
  private void rejectOvertaken(Event event) {
    String detail = event.time() + " is behind the runner's watermark";
    String reason = RejectReason.LATE.label();
    tally.accepted--;
    tally.reject(reason, "bucket " + bucket.name() + ": " + detail);
    fold.reject(new Rejection("bucket " + bucket.name(), 0, reason, detail, event.toString()));
  }

  private FlushReport report(BucketFold.Staged staged, FlushReport.@Nullable Last last)
      throws IOException {
    tally.duplicates = fold.results().duplicates();
    return new FlushReport(
        bucket.name(),
        bucket.head.flushes + 1,
        staging.folder(),
        spills,
        staged.tables(),
        tally,
        fold.results().settledSums().days(),
        encode(fold.results().settledSums()),
        bucket.standing(),
        last);
  }

  private static byte @Nullable [] encode(Summarizer.Sums sums) throws IOException {
    return sums.isEmpty() ? null : RecordSource.bytesOf(sums::write);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(fold, ready);
  }
}
