package dev.footfall.stream.internal;

import dev.footfall.analysis.internal.ResultSink;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Rejection;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableRows;
import dev.footfall.table.internal.TableWriter;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds a bucket's events up to a time, and stages the rows that this makes final. */
final class Flush implements Closeable {
  private static final int MOST_BYTES_HELD_IN_A_BLOCK = 1 << 20;

  private final StreamJob job;
  private final Bucket bucket;
  private final Staging staging;
  private final TableWriter tables;
  private final ResultSink results;
  private final Tally tally = new Tally();

  Flush(StreamJob job, Bucket bucket) {
    String part = String.format(Locale.ROOT, "%s-%08d", bucket.name(), ++bucket.head.flushes);
    this.job = job;
    this.bucket = bucket;
    this.staging = job.staging(part);
    this.tables = new TableWriter(staging, part, job.analysis().schemas());
    this.results = new ResultSink(job.analysis(), tables);
  }

  /** A flush in the course of a run. */
  FlushReport upTo(long watermark) throws IOException {
    settle(watermark);
    return report(tables.finish(), null);
  }

  /** The run's last flush. It hands the state on, and then writes the rest as open rows. */
  FlushReport toEnd() throws IOException {
    settle(job.horizon());
    StagedFile state = job.handOver(staging, bucket.name());
    bucket.writeTo(staging.resolve(state.from()));

    long settledDuplicates = results.duplicates();
    results.beginOpenRows();
    Map<VisitorKey, List<byte[]>> rest = takeBefore(Fold.END);
    for (Map.Entry<String, byte[]> visitor : bucket.visitors.all()) {
      if (!SavedVisitor.decode(visitor.getValue()).quiet()) {
        rest.putIfAbsent(new VisitorKey(visitor.getKey()), new ArrayList<>());
      }
    }
    rest.forEach((key, events) -> turn(key, bucket.visitors.get(key)).fold(events, Fold.END));

    List<StagedFile> files = new ArrayList<>(tables.finish());
    files.add(state);
    return report(
        files,
        new FlushReport.Last(
            DayLedger.encode(results.openTotals()), results.duplicates() - settledDuplicates));
  }

  private void settle(long watermark) {
    long until = Math.max(watermark, bucket.head.foldedTo);
    Map<VisitorKey, List<byte[]>> ready = takeBefore(until);
    bucket.visitors.takeDue(until).forEach(key -> ready.putIfAbsent(key, new ArrayList<>()));
    Encoder scratch = new Encoder();
    ready.forEach(
        (key, events) -> {
          SavedVisitor before = bucket.visitors.get(key);
          if (!events.isEmpty() || (before != null && before.wake() <= until)) {
            VisitorTurn turn = turn(key, before);
            turn.fold(events, until);
            bucket.visitors.replace(key, before, turn.save(until, scratch));
          }
        });
    bucket.visitors.save();
    bucket.head.foldedTo = until;
  }

  private VisitorTurn turn(VisitorKey key, @Nullable SavedVisitor saved) {
    return new VisitorTurn(job.analysis().rules(), key, saved, results);
  }

  /** Takes each visitor's events before a time out of the waiting blocks. */
  private Map<VisitorKey, List<byte[]>> takeBefore(long until) {
    Sieve sieve = new Sieve(until);
    for (byte[] block : bucket.waiting.read()) {
      if (BucketBlock.earliestIn(block) >= until) {
        sieve.held.add(block);
      } else {
        BucketBlock.read(block, sieve);
      }
    }
    sieve.closeBlock();
    bucket.waiting.clear();
    sieve.held.forEach(bucket.waiting::add);
    bucket.head.newBytes = 0;
    bucket.head.heldBytes = sieve.held.stream().mapToLong(block -> block.length).sum();
    return sieve.ready;
  }

  private FlushReport report(List<StagedFile> files, FlushReport.@Nullable Last last)
      throws IOException {
    tally.duplicates = results.duplicates();
    return new FlushReport(
        bucket.number,
        bucket.head.flushes,
        staging.folder(),
        files,
        tally,
        DayLedger.daysOf(results.settledTotals()),
        DayLedger.encode(results.settledTotals()),
        bucket.standing(),
        last);
  }

  @Override
  public void close() throws IOException {
    tables.close();
  }

  /** Parts what is ready from what must wait on. */
  private final class Sieve implements BucketBlock.Handler {
    final Map<VisitorKey, List<byte[]>> ready = new LinkedHashMap<>();
    final List<byte[]> held = new ArrayList<>();
    private final long until;
    private BucketBlock later = new BucketBlock();
    private int laterBytes;

    Sieve(long until) {
      this.until = until;
    }

    @Override
    public void event(long time, VisitorKey visitor, byte[] body) {
      if (time < bucket.head.foldedTo) {
        rejectOvertaken(EventCodec.decodeBody(visitor.visitor(), new Decoder(body)));
      } else if (time < until) {
        ready.computeIfAbsent(visitor, absent -> new ArrayList<>()).add(body);
      } else {
        later.add(time, visitor, body);
        laterBytes += body.length;
        if (laterBytes > MOST_BYTES_HELD_IN_A_BLOCK) {
          closeBlock();
        }
      }
    }

    /** Late rows are caught as they are read. This is for a runner whose watermark ran ahead. */
    private void rejectOvertaken(Event event) {
      Rejection rejection =
          new Rejection(
              "bucket " + bucket.name(),
              0,
              RejectReason.LATE.label(),
              event.time() + " is behind the runner's watermark",
              event.toString());
      tally.accepted--;
      tally.reject(rejection);
      rejection(rejection);
    }

    @Override
    public void rejection(Rejection rejection) {
      if (job.analysis().tables().contains(Table.REJECTS)) {
        TableRows.rejection(
            rejection, tables.row(Table.REJECTS, Micros.day(Micros.of(Instant.now())), false));
      }
    }

    @Override
    public void tally(Tally more) {
      tally.add(more);
    }

    void closeBlock() {
      if (laterBytes > 0) {
        held.add(later.toBytes());
        later = new BucketBlock();
        laterBytes = 0;
      }
    }
  }
}
