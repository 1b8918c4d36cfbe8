package dev.footfall.forget.internal;

import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.RecordSource;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The totals in a folder's kept states, from which later runs and rebuilds count on. They can be
 * large, so one state's are in memory at a time.
 */
final class KeptTotals {
  private final Staging staging;
  private final List<Checkpoint> states;
  private final Set<Integer> days = new HashSet<>();

  KeptTotals(Staging staging, List<Checkpoint> states) throws IOException {
    this.staging = staging;
    this.states = states;
    for (Checkpoint state : states) {
      for (RecordSource sums : KeptState.sums(state, staging)) {
        sums.forEach(
            record ->
                Optional.ofNullable(Totals.dayOf(record.decoder()))
                    .ifPresent(day -> days.add(day.day())));
      }
    }
  }

  /** The local epoch days that any of them is still counting. */
  Set<Integer> days() {
    return days;
  }

  /** Stages each without the shares that it had counted. */
  List<StagedFile> without(List<Share.Stored> shares) throws IOException {
    List<StagedFile> replacements = new ArrayList<>();
    for (Checkpoint state : states) {
      Share counted = new Share();
      for (Share.Stored share : shares) {
        if (share.run() <= state.run()) {
          counted.add(share);
        }
      }
      String path = state.totalsFile();
      if (path != null && !counted.theirs.accounts().isEmpty()) {
        Totals totals = Totals.forMerging();
        KeptState.sums(staging.resolve(path)).forEach(record -> totals.merge(record.decoder()));
        totals.remove(counted.theirs, counted.others);
        String staged = staging.newPath();
        try (RecordWriter out = StateFiles.create(staging.resolve(staged))) {
          totals.write(out, day -> true);
        }
        replacements.add(new StagedFile(staged, path, 0));
      }
    }
    return replacements;
  }
}
