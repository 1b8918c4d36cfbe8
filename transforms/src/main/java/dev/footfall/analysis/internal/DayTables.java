package dev.footfall.analysis.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableWriter;
import dev.footfall.totals.internal.AccountTotals;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the buckets' totals, and writes the daily, hourly and uniques tables. A day's rows are
 * final once it is over and nothing open counts towards it. Until then its settled part is state.
 */
final class DayTables {
  private final RunContext run;
  private final Totals totals = new Totals(true);
  private final Set<Totals.AccountDay> open = new HashSet<>();
  private final StagedFile state;

  DayTables(RunContext run, Checkpoint base, Findings findings) throws IOException {
    this.run = run;
    Staging staging = run.staging();
    Totals provisional = new Totals(true);
    merge(base.totalsFile(), totals);
    for (BucketReport bucket : findings.buckets) {
      merge(bucket.settledTotals(), totals);
      merge(bucket.openTotals(), provisional);
    }
    Horizons horizons = findings.horizons();
    open.addAll(provisional.days().keySet());
    totals.days().keySet().stream()
        .filter(day -> !horizons.isOver(day.account(), day.day()))
        .forEach(open::add);
    state = new StagedFile(staging.newPath(), staging.statePath("totals"), 0);
    try (RecordWriter out = StateFiles.create(staging.resolve(state.from()))) {
      totals.write(out, open::contains);
    }
    totals.merge(provisional);
  }

  private void merge(@Nullable String path, Totals into) throws IOException {
    if (path != null) {
      StateFiles.read(run.staging().resolve(path), record -> into.merge(record.decoder()));
    }
  }

  /** The settled totals, for the next run. */
  StagedFile state() {
    return state;
  }

  /** Each account's figures over the whole folder, open rows included. */
  Map<String, AccountTotals> accounts() {
    return new TreeMap<>(totals.accounts());
  }

  List<StagedFile> write() throws IOException {
    List<Totals.AccountDay> days = new ArrayList<>(totals.days().keySet());
    days.sort(
        Comparator.comparingInt(Totals.AccountDay::day).thenComparing(Totals.AccountDay::account));
    try (TableWriter writer = new TableWriter(run.staging(), "totals", run.plan().schemas())) {
      for (Totals.AccountDay day : days) {
        boolean isOpen = open.contains(day);
        requireNonNull(totals.days().get(day))
            .write(
                day.account(),
                isOpen,
                run.plan().tables(),
                table -> writer.row(table, day.day(), isOpen));
      }
      return writer.finish();
    }
  }
}
