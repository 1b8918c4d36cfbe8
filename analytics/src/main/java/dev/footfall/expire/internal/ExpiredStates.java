package dev.footfall.expire.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.source.internal.Spelling;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.Stage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Takes expired days out of a folder's kept states. What the rules still need for later days, such
 * as the touches within the lookback, stays until they let it go.
 */
final class ExpiredStates {
  private final Staging staging;
  private final Ledger ledger;
  private final int firstDay;
  private final List<StagedFile> files = new ArrayList<>();

  /** Accounts whose rows ended before the day, unsettled. No later row would let their keys go. */
  private final Set<String> ended = new TreeSet<>();

  /** Accounts that have rows on both sides of the day, and have not settled the earlier ones. */
  private final Set<String> behind = new TreeSet<>();

  ExpiredStates(Staging staging, Ledger ledger, int firstDay) {
    this.staging = staging;
    this.ledger = ledger;
    this.firstDay = firstDay;
    ledger
        .latest()
        .accounts()
        .forEach(
            (name, account) -> {
              if (account.lastDay() != null && !hasSettled(ledger.latest(), name)) {
                (account.lastDay() < firstDay ? ended : behind).add(name);
              }
            });
  }

  /** Stages the files that change, and gives the ledger that follows. */
  Ledger stage() throws IOException {
    List<Checkpoint> kept = new ArrayList<>();
    for (Checkpoint state : ledger.checkpoints()) {
      if (isPastExpiry(state)) {
        kept.add(ended.isEmpty() ? state : withoutEnded(state));
      }
    }
    return ledger.expiredBefore(firstDay, kept);
  }

  /** The new state files, under the names of the old. */
  List<StagedFile> files() {
    return files;
  }

  List<String> warnings() {
    return behind.isEmpty()
        ? List.of()
        : List.of(
            "The state still holds some expired events of %s, which has not settled those days. No table shows them."
                .formatted(Spelling.few(List.copyOf(behind))));
  }

  private boolean hasSettled(Checkpoint state, String account) {
    return state.horizons().isOver(account, firstDay - 1);
  }

  /** An earlier state holds events of the expired days, and a run from it would need the rest. */
  private boolean isPastExpiry(Checkpoint state) {
    return state.horizons().lastDayOver() >= firstDay - 1
        && state.accounts().keySet().stream()
            .allMatch(name -> hasSettled(state, name) || !hasSettled(ledger.latest(), name));
  }

  private Checkpoint withoutEnded(Checkpoint state) throws IOException {
    for (String path : state.stateFiles()) {
      try (RecordWriter out = replace(path)) {
        KeptState.forEachKey(
            staging.resolve(path),
            (kept, rules) -> {
              if (!ended.contains(kept.key().account())
                  || kept.events().stream()
                      .anyMatch(event -> Micros.day(event.localMicros()) >= firstDay)) {
                KeptState.write(Stage.ofStateFile(path), kept.key(), rules, kept.events(), out);
              }
            });
      }
    }
    String totals = state.totalsFile();
    if (totals != null) {
      try (RecordWriter out = replace(totals)) {
        KeptState.sums(staging.resolve(totals))
            .forEach(
                record -> {
                  Totals.AccountDay day = Totals.dayOf(record.decoder());
                  if (day == null || day.day() >= firstDay) {
                    out.add(record.array(), record.offset(), record.length());
                  }
                });
      }
    }
    return state.withoutLastDayOf(ended);
  }

  private RecordWriter replace(String path) throws IOException {
    StagedFile file = new StagedFile(staging.newPath(), path, 0);
    files.add(file);
    return StateFiles.create(staging.resolve(file.from()));
  }
}
