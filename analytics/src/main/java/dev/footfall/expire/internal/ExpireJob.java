package dev.footfall.expire.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.footfall.event.internal.Micros;
import dev.footfall.filerun.internal.RunManifest;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.schema.internal.FolderTables;
import dev.footfall.schema.internal.Table;
import dev.footfall.source.UnusableInputException;
import dev.footfall.table.internal.Partition;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Deletes the days before one. Tables lose whole files, so there is no pipeline. The ledger keeps
 * the day, by which later runs leave out what is older.
 */
public final class ExpireJob {
  private final ResultFolder folder;
  private final LocalDate before;
  private final Instant started;
  private final Staging staging;
  private final List<StagedFile> written = new ArrayList<>();
  private final List<String> removed = new ArrayList<>();

  /**
   * The entry in {@code _runs} of an expiry.
   *
   * @param before the first day that remains
   * @param counts all zero, as it reads no input
   * @param files those it wrote
   * @param removed the table files that it deleted
   */
  public record Manifest(
      int version,
      int run,
      String command,
      String started,
      String finished,
      String before,
      RunCounts counts,
      List<RunManifest.Output> files,
      List<String> removed,
      List<String> warnings) {}

  /** A commit, and what to say once it is made. */
  public record Prepared(Commit commit, Manifest manifest) {}

  /** Refuses days that are not settled, as the rows after them would change. */
  public ExpireJob(ResultFolder folder, LocalDate before, Instant started) {
    long mostDay = folder.ledger().latest().horizons().lastDayOver() + 1L;
    if (before.toEpochDay() > mostDay && !isExpired(folder.ledger(), before)) {
      throw new UnusableInputException(
          "%s has not settled the days before %s. %s Nothing was changed."
              .formatted(
                  folder.root(),
                  before,
                  mostDay < Micros.day(Micros.EARLIEST)
                      ? "It has settled none yet."
                      : "The latest --before for it is " + LocalDate.ofEpochDay(mostDay) + "."));
    }
    this.folder = folder;
    this.before = before;
    this.started = started;
    this.staging = folder.begin();
  }

  private static boolean isExpired(Ledger ledger, LocalDate before) {
    return ledger.firstDay() != null && before.toEpochDay() <= ledger.firstDay();
  }

  public Staging staging() {
    return staging;
  }

  /** Stages what must be written again, and says what the commit is to do, unless it was done. */
  public Optional<Prepared> prepare() throws IOException {
    Ledger ledger = folder.ledger();
    if (isExpired(ledger, before) || before.toEpochDay() < Micros.day(Micros.EARLIEST)) {
      return Optional.empty();
    }
    for (String table : FolderTables.namesIn(ledger.flags())) {
      expire(table);
    }
    ExpiredStates states = new ExpiredStates(staging, ledger, (int) before.toEpochDay());
    Ledger after = states.stage();
    Manifest manifest =
        new Manifest(
            ResultFolder.MANIFEST_VERSION,
            staging.run(),
            "expire",
            started.toString(),
            Instant.now().toString(),
            before.toString(),
            RunCounts.NONE,
            RunManifest.outputsOf(written),
            RunManifest.shown(removed),
            states.warnings());
    List<String> deletes = new ArrayList<>(removed);
    deletes.addAll(Sets.difference(ledger.stateFiles(), after.stateFiles()));
    List<StagedFile> moves = ImmutableList.copyOf(Iterables.concat(states.files(), written));
    return Optional.of(
        new Prepared(
            new Commit(moves, deletes, after, Json.MAPPER.valueToTree(manifest)), manifest));
  }

  private void expire(String table) throws IOException {
    List<String> files = folder.filesOf(table);
    ExpiredRejects rejects =
        table.equals(Table.REJECTS.label()) ? new ExpiredRejects(staging, before) : null;
    List<String> gone = new ArrayList<>();
    for (String path : files) {
      folder.checkIsCommitted(path);
      if (Staging.isPlaceholder(path)) {
        continue;
      }
      if (Staging.dayOf(folder.root(), path).isBefore(before)
          || (rejects != null && rejects.areAllIn(path))) {
        gone.add(path);
      } else if (rejects != null) {
        rejects.withoutLateRows(path).ifPresent(written::add);
      }
    }
    removed.addAll(gone);
    if (!gone.isEmpty() && gone.size() == files.size()) {
      addEmptyFile(table, gone.get(gone.size() - 1));
    }
  }

  /** A query fails on a table with no file. The next run replaces this one. */
  private void addEmptyFile(String table, String model) throws IOException {
    String staged = staging.newPath();
    try (ParquetSource source = new ParquetSource(folder.resolve(model))) {
      new ParquetSink(staging.resolve(staged), source.columns()).close();
    }
    Partition partition = new Partition(table, (int) before.toEpochDay(), /* open= */ true);
    written.add(new StagedFile(staged, staging.tablePath(partition, "empty"), 0));
  }
}
