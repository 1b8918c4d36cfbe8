package dev.footfall.stream.internal;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.CurrencyClaims;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.RunFlags;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.DayCloser;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.RecordSource;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.state.BagState;
import org.jspecify.annotations.Nullable;

/** Adds up a stream's sums, and stages the tables of each day once it is final. */
final class StreamDays {
  /** Merging sketches is slow, so sums are added up only when a day ends, or after so many. */
  private static final int MOST_UNMERGED = 256;

  private final StreamJob job;
  private final RunProgress progress;
  private final BagState<byte[]> parts;

  /**
   * What a run's end has staged.
   *
   * @param ledger for the runs that follow
   */
  record End(List<StagedFile> files, Ledger ledger) {}

  StreamDays(StreamJob job, RunProgress progress, BagState<byte[]> parts) {
    this.job = job;
    this.progress = progress;
    this.parts = parts;
  }

  /** Starts from the sums that the run before left. */
  void addKept() throws IOException {
    for (RecordSource kept : KeptState.sums(job.context().base(), job.context().staging())) {
      add(
          RecordSource.bytesOf(
              out ->
                  kept.forEach(
                      record -> out.add(record.array(), record.offset(), record.length()))));
    }
  }

  void add(byte[] sums) {
    parts.add(sums);
    progress.unmerged++;
  }

  /** In the course of a run, stages the days that have become final. */
  List<StagedFile> closeFinalDays(Staging staging) throws IOException {
    if (!progress.ended.isEmpty()) {
      return List
          .of(); // What holds a day open is now among the open sums, which only the end sees.
    }
    long watermark =
        Math.min(
            progress.foldedTo(FoldKey.VISITOR, job.context()),
            progress.foldedTo(FoldKey.PERSON, job.context()));
    if (progress.unmerged < MOST_UNMERGED
        && Horizons.lastDayOverBy(watermark) == Horizons.lastDayOverBy(progress.closedTo)
        && progress.days.stream()
            .noneMatch(day -> Horizons.isOverBy(day, watermark) && !progress.holdsOpen(day))) {
      return List.of();
    }
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    List<StagedFile> files;
    try (RecordWriter out = new RecordWriter(kept)) {
      files = close(staging, Horizons.at(watermark), /* endsRun= */ false, out).files();
    }
    parts.clear();
    parts.add(kept.toByteArray());
    progress.closedTo = watermark;
    progress.unmerged = 0;
    return files;
  }

  /**
   * Stages all the days, those that are not final as open rows, and the state that a batch leaves.
   */
  End end(Staging staging, StreamPlan plan) throws IOException {
    Horizons horizons = job.context().base().horizons().atLeast(progress.horizon());
    StagedFile sums = new StagedFile(staging.newPath(), staging.statePath("totals"), 0);
    Closure closure;
    try (RecordWriter out = StateFiles.create(staging.resolve(sums.from()))) {
      closure = close(staging, horizons, /* endsRun= */ true, out);
    }
    List<StagedFile> states =
        progress.ended.values().stream().flatMap(last -> Stream.ofNullable(last.state())).toList();
    List<StagedFile> files = new ArrayList<>(closure.files());
    files.addAll(states);
    files.add(sums);
    Optional<StagedFile> spend = Optional.ofNullable(closure.sideInput());
    spend.ifPresent(files::add);
    Ledger before = closure.before();
    // A stream does not note each account's last day, so the next batch must not see a gap after
    // it.
    Map<String, Checkpoint.Account> accounts =
        new TreeMap<>(
            Maps.transformValues(
                closure.accounts(),
                old ->
                    new Checkpoint.Account(old.horizon(), null, old.currency(), old.uncounted())));
    return new End(
        files,
        new Ledger(
            RunFlags.combine(plan.flags(), before.flags()),
            before.inputs(),
            statesAfter(before, Checkpoint.ofStaged(staging, accounts, states, horizons.floor())),
            before.forgottenFile(),
            spend.map(StagedFile::to).orElse(before.spendFile()),
            job.run(),
            Sets.union(before.dueVisitors(), progress.tally.dueVisitors),
            before.firstDay()));
  }

  /**
   * Files from either side of a kept state are never merged, so the state between two of a stream's
   * runs stays only if late rows may need it.
   */
  private List<Checkpoint> statesAfter(Ledger before, Checkpoint left) {
    Checkpoint base = job.context().base();
    List<Checkpoint> kept =
        before.statesAfter(base, left, job.context().plan().tables().keepsEvents());
    if (base.run() > 0
        && base.run() == before.lastStreamRun()
        && progress.tally.rejectedAs(RejectReason.LATE) == 0) {
      kept.remove(base);
    }
    return kept;
  }

  private record Closure(
      Ledger before,
      Map<String, Checkpoint.Account> accounts,
      List<StagedFile> files,
      @Nullable StagedFile sideInput) {}

  /** The side input is read afresh each time, since a stream may run for months. */
  private Closure close(Staging staging, Horizons now, boolean endsRun, RecordWriter kept)
      throws IOException {
    RunContext run = job.context();
    Ledger ledger = job.folder().log().ledger();
    Horizons before = run.base().horizons().atLeast(progress.closedTo);
    DayCloser closer =
        run.plan()
            .summarizer()
            .newCloser(staging.root(), ledger, before, ledger.spendFile() == null, warning -> {});
    CurrencyClaims claims = new CurrencyClaims(staging.root(), run.base().accounts());
    closer.currencies().forEach(claims::claim);
    Map<String, Checkpoint.Account> accounts = claims.accounts();
    List<RecordSource> settled = Streams.stream(parts.read()).map(RecordSource::of).toList();
    List<RecordSource> open =
        progress.ended.values().stream()
            .flatMap(last -> Stream.ofNullable(endsRun ? last.openSums() : null))
            .map(RecordSource::of)
            .toList();

    try (TableWriter tables = new TableWriter(staging, "days", run.plan().tables().definitions())) {
      DayCloser.Closed closed =
          closer.close(
              new DayCloser.Closing(
                  staging,
                  List.of(),
                  settled,
                  open,
                  accounts,
                  before,
                  now,
                  progress::holdsOpen,
                  endsRun),
              tables,
              kept);
      progress.days.clear();
      progress.days.addAll(closed.openDays());
      progress.figures = closed.figures();
      closed.warnings().forEach(progress.tally::warn);
      return new Closure(ledger, accounts, tables.finish(), closed.sideInput());
    }
  }
}
