package dev.footfall.analysis.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.spend.internal.Spend;
import dev.footfall.spend.internal.UnmetSpend;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableWriter;
import dev.footfall.totals.internal.AccountTotals;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the buckets' totals, and writes the tables of days. A day's rows are final once it is
 * over and nothing open counts towards it. Until then its settled part is state. A backfill's
 * campaigns and products may not fit in memory, so the parts are sorted and added a day at a time.
 */
final class DayTables {
  private final RunContext run;
  private final Horizons horizons;
  private final Spend spend;
  private final Set<Totals.AccountDay> unwrittenSpend;
  private final Totals accounts = Totals.forMerging();
  private final UnmetSpend unmetSpend;
  private final StagedFile state;
  private final List<StagedFile> files;

  DayTables(RunContext run, Checkpoint base, Findings findings, Spend spend) throws IOException {
    Staging staging = run.staging();
    this.run = run;
    this.horizons = findings.horizons();
    this.spend = spend;
    this.unmetSpend = new UnmetSpend(spend);
    this.unwrittenSpend = new HashSet<>(spend.days().keySet());
    unwrittenSpend.removeIf(day -> run.horizons().isOver(day.account(), day.day()));
    this.state = new StagedFile(staging.newPath(), staging.statePath("totals"), 0);
    try (ExternalSorter parts = new ExternalSorter(ExternalSorter.budgetPerCore());
        RecordWriter kept = StateFiles.create(staging.resolve(state.from()));
        TableWriter tables = new TableWriter(staging, "totals", run.plan().schemas())) {
      Totals openAccounts = Totals.forMerging();
      sortOut(base.totalsFile(), /* open= */ false, parts, accounts);
      for (BucketReport bucket : findings.buckets) {
        sortOut(bucket.settledTotals(), /* open= */ false, parts, accounts);
        sortOut(bucket.openTotals(), /* open= */ true, parts, openAccounts);
      }
      accounts.write(kept, day -> true);
      accounts.merge(openAccounts);
      writeDays(parts.sorted(), kept, tables);
      for (Totals.AccountDay day : List.copyOf(unwrittenSpend)) {
        write(day, Totals.forMerging(), !horizons.isOver(day.account(), day.day()), tables);
      }
      this.files = tables.finish();
    }
    if (run.plan().tables().contains(Table.CHANNELS)) {
      unmetSpend.warning().ifPresent(findings.warnings()::add);
    }
  }

  /** Gives a file's days to the sorter, and adds up its accounts. */
  private void sortOut(@Nullable String path, boolean open, ExternalSorter days, Totals sums)
      throws IOException {
    if (path == null) {
      return;
    }
    Encoder part = new Encoder();
    StateFiles.read(
        run.staging().resolve(path),
        record -> {
          Totals.AccountDay day = Totals.dayOf(record.decoder());
          if (day == null) {
            sums.merge(record.decoder());
          } else {
            part.clear();
            part.writeFixedLong(day.day() ^ Long.MIN_VALUE);
            part.writeString(day.account());
            part.writeBoolean(open);
            part.writeRaw(record.array(), record.offset(), record.length());
            days.add(part);
          }
        });
  }

  private void writeDays(RecordCursor parts, RecordWriter kept, TableWriter tables)
      throws IOException {
    for (boolean more = parts.next(); more; ) {
      Totals.AccountDay day = dayOf(parts.decoder());
      Totals settled = Totals.forMerging();
      Totals provisional = Totals.forMerging();
      do {
        Decoder part = parts.decoder();
        if (!dayOf(part).equals(day)) {
          break;
        }
        (part.readBoolean() ? provisional : settled).merge(part);
        more = parts.next();
      } while (more);
      boolean open = !provisional.days().isEmpty() || !horizons.isOver(day.account(), day.day());
      settled.write(kept, same -> open);
      settled.merge(provisional);
      write(day, settled, open, tables);
    }
  }

  private static Totals.AccountDay dayOf(Decoder part) {
    int day = (int) (part.readFixedLong() ^ Long.MIN_VALUE);
    return new Totals.AccountDay(part.readString(), day);
  }

  private void write(Totals.AccountDay day, Totals totals, boolean open, TableWriter tables) {
    unwrittenSpend.remove(day);
    unmetSpend.see(day, totals.day(day));
    totals.day(day).addSpend(spend.on(day));
    totals
        .day(day)
        .write(
            day.account(),
            open,
            run.plan().tables(),
            run.plan().channelGroups(),
            table -> tables.row(table, day.day(), open));
  }

  /** The settled totals, for the next run. */
  StagedFile state() {
    return state;
  }

  /** Each account's figures over the whole folder, open rows included. */
  Map<String, AccountTotals> accounts() {
    return new TreeMap<>(accounts.accounts());
  }

  /** The tables' files. */
  List<StagedFile> files() {
    return files;
  }
}
