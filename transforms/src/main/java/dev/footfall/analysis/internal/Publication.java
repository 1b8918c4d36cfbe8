package dev.footfall.analysis.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.spend.internal.KeptSpend;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableWriter;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The files that a run adds to a folder, and those that they replace. */
final class Publication {
  final List<StagedFile> tables = new ArrayList<>();
  final List<String> removed = new ArrayList<>();

  private final List<StagedFile> state = new ArrayList<>();
  private final ResultFolder folder;
  private final RunContext run;

  Publication(ResultFolder folder, RunContext run) {
    this.folder = folder;
    this.run = run;
  }

  /** Removes the open rows, and the rows of runs after a state; fills in any table left empty. */
  void replaceRowsAfter(Checkpoint base) throws IOException {
    try (TableWriter empty = new TableWriter(run.staging(), "empty", run.plan().schemas())) {
      for (Table table : Table.values()) {
        boolean hasFile =
            tables.stream().anyMatch(file -> file.to().startsWith(table.label() + "/"));
        for (String path : folder.filesOf(table)) {
          folder.checkIsCommitted(path);
          if (Staging.isOpen(path) || Staging.runOf(path) > base.run()) {
            removed.add(path);
          } else {
            hasFile = true;
          }
        }
        if (!hasFile && run.plan().tables().contains(table)) {
          empty.touch(table, Micros.day(run.now()), /* open= */ true);
        }
      }
      tables.addAll(empty.finish());
    }
  }

  /** Adds the run's state files, and describes the state. */
  Checkpoint checkpoint(Findings findings, StagedFile totals) throws IOException {
    List<String> files = new ArrayList<>();
    long bytes = 0;
    for (BucketReport bucket : findings.buckets) {
      StagedFile file = bucket.state();
      if (file != null) {
        String staged = folder.resolve(file.from());
        bytes +=
            Storage.of(staged)
                .find(staged)
                .orElseThrow(() -> new NoSuchFileException(staged))
                .size();
        files.add(file.to());
        state.add(file);
      }
    }
    state.add(totals);
    Collections.sort(files);
    return new Checkpoint(run.staging().run(), findings.accounts(), files, bytes, totals.to());
  }

  /** Adds a state file of spend, and gives its path. */
  String keep(KeptSpend spend) throws IOException {
    StagedFile file = new StagedFile(run.staging().newPath(), run.staging().statePath("spend"), 0);
    spend.write(folder.resolve(file.from()));
    state.add(file);
    return file.to();
  }

  List<StagedFile> moves() {
    return Stream.concat(state.stream(), tables.stream()).toList();
  }
}
