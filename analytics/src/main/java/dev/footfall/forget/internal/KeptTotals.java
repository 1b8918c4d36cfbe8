package dev.footfall.forget.internal;

import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The totals in a folder's kept states, from which later runs and rebuilds count on. */
final class KeptTotals {
  private final Staging staging;
  private final List<State> states = new ArrayList<>();

  private record State(int run, String path, Totals totals) {}

  KeptTotals(Staging staging, List<Checkpoint> checkpoints) throws IOException {
    this.staging = staging;
    for (Checkpoint checkpoint : checkpoints) {
      String path = checkpoint.totalsFile();
      if (path != null) {
        Totals totals = Totals.forMerging();
        KeptState.sums(staging.resolve(path)).forEach(record -> totals.merge(record.decoder()));
        states.add(new State(checkpoint.run(), path, totals));
      }
    }
  }

  /** The local epoch days that any of them is still counting. */
  Set<Integer> days() {
    return states.stream()
        .flatMap(state -> state.totals().days().keySet().stream())
        .map(Totals.AccountDay::day)
        .collect(Collectors.toSet());
  }

  /** Stages each without the shares that it had counted. */
  List<StagedFile> without(List<Share.Stored> shares) throws IOException {
    List<StagedFile> replacements = new ArrayList<>();
    for (State state : states) {
      Share counted = new Share();
      for (Share.Stored share : shares) {
        if (share.run() <= state.run()) {
          counted.add(share);
        }
      }
      if (!counted.theirs.accounts().isEmpty()) {
        state.totals().remove(counted.theirs, counted.others);
        String staged = staging.newPath();
        try (RecordWriter out = StateFiles.create(staging.resolve(staged))) {
          state.totals().write(out, day -> true);
        }
        replacements.add(new StagedFile(staged, state.path(), 0));
      }
    }
    return replacements;
  }
}
