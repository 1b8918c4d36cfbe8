package dev.footfall.filerun.internal;

import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.stage.internal.DayCloser;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.RecordSource;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableSource;
import dev.footfall.table.internal.TableWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The files that a run adds to a folder, and those that they replace. */
final class RunFiles {
  final List<StagedFile> tables = new ArrayList<>();
  final List<String> removed = new ArrayList<>();
  private final List<StagedFile> state = new ArrayList<>();
  private final ResultFolder folder;
  private final Staging staging;
  private final TableSource source;

  RunFiles(ResultFolder folder, Staging staging, TableSource source) {
    this.folder = folder;
    this.staging = staging;
    this.source = source;
  }

  /** Adds the buckets' files and the tables of days. */
  DayCloser.Closed addResults(Checkpoint base, RunReport runReport, DayCloser closer)
      throws IOException {
    List<RecordSource> settled = new ArrayList<>();
    List<RecordSource> open = new ArrayList<>();
    for (BucketReport bucket : runReport.buckets) {
      tables.addAll(bucket.staged().tables());
      Stream.ofNullable(bucket.settledSums()).map(KeptState::sums).forEach(settled::add);
      Stream.ofNullable(bucket.openSums()).map(KeptState::sums).forEach(open::add);
    }
    DayCloser.Closing closing =
        new DayCloser.Closing(
            staging,
            KeptState.sums(base, staging),
            settled,
            open,
            runReport.accounts(),
            base.horizons(),
            runReport.horizons(),
            day -> false,
            /* endsRun= */ true);
    StagedFile sums = new StagedFile(staging.newPath(), staging.statePath("totals"), 0);
    try (RecordWriter kept = StateFiles.create(staging.resolve(sums.from()));
        TableWriter days = new TableWriter(staging, "totals", source.definitions())) {
      DayCloser.Closed closed = closer.close(closing, days, kept);
      tables.addAll(days.finish());
      Optional.ofNullable(closed.sideInput()).ifPresent(state::add);
      state.add(sums);
      return closed;
    }
  }

  /**
   * Removes the open rows, and the rows of runs after a state; fills in any table left empty.
   *
   * @param spared the tables whose rows of those runs stay
   */
  void replaceRowsAfter(Checkpoint base, Set<String> spared, int today) throws IOException {
    Set<String> rewritten = Set.copyOf(removed);
    Set<String> filled = new HashSet<>(HiddenTables.NAMES);
    tables.forEach(file -> filled.add(file.to().substring(0, file.to().indexOf('/'))));
    for (String table : source.knownNames()) {
      for (String path : folder.filesOf(table)) {
        folder.checkIsCommitted(path);
        if (Staging.isOpen(path)
            || Staging.isPlaceholder(path)
            || (Staging.runOf(path) > base.run() && !spared.contains(table))) {
          removed.add(path);
        } else if (!rewritten.contains(path)) {
          filled.add(table);
        }
      }
    }
    try (TableWriter empty = new TableWriter(staging, "empty", source.definitions())) {
      empty.addEmptyFiles(table -> !filled.contains(table), today, /* open= */ true);
      tables.addAll(empty.finish());
    }
  }

  /** Adds the buckets' state files, and describes the state. */
  Checkpoint checkpoint(RunReport runReport) throws IOException {
    List<StagedFile> files =
        runReport.buckets.stream()
            .flatMap(bucket -> Stream.ofNullable(bucket.staged().state()))
            .toList();
    state.addAll(files);
    return Checkpoint.ofStaged(staging, runReport.accounts(), files, runReport.horizons().floor());
  }

  List<StagedFile> moves() {
    return Stream.concat(state.stream(), tables.stream()).toList();
  }
}
