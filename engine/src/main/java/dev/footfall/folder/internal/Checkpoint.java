package dev.footfall.folder.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.event.internal.Micros;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state that a run left, from which the next run or a rebuild goes on.
 *
 * @param run the run that left it; 0 for the empty state before the first
 * @param accounts what is known of each account
 * @param stateFiles visitors' states and the events past the horizon
 * @param stateBytes their total size
 * @param totalsFile the totals so far, of accounts and of days still open
 * @param floor the horizon of all accounts that a stream has reached, in microseconds
 * @param countedDuplicates how many of the held events a stream of version 1 counted as duplicates
 * @param eventsKeptAfter see {@link #firstRefoldable}; null in version 1
 */
public record Checkpoint(
    int run,
    Map<String, Account> accounts,
    List<String> stateFiles,
    long stateBytes,
    @Nullable String totalsFile,
    @Nullable Long floor,
    long countedDuplicates,
    @Nullable Integer eventsKeptAfter)
    implements Serializable {

  public static final Checkpoint EMPTY =
      new Checkpoint(0, Map.of(), List.of(), 0, null, null, 0, 0);

  /**
   * What is known of an account.
   *
   * @param horizon rows before this time are late, in microseconds
   * @param lastDay the latest local epoch day with rows, to notice a gap after it
   * @param currency of its amounts
   * @param uncounted see {@link Horizons}
   */
  public record Account(
      @Nullable Long horizon,
      @Nullable Integer lastDay,
      @Nullable String currency,
      Map<Long, Long> uncounted)
      implements Serializable {
    public static final Account NEW = new Account(null, null, null, Map.of());
  }

  /** The state of a run that has staged some files of keys, and its totals. */
  public static Checkpoint ofStaged(
      Staging staging, Map<String, Account> accounts, List<StagedFile> files, long floor)
      throws IOException {
    long bytes = 0;
    for (StagedFile file : files) {
      String staged = staging.resolve(file.from());
      bytes +=
          Storage.of(staged).find(staged).orElseThrow(() -> new NoSuchFileException(staged)).size();
    }
    return new Checkpoint(
        staging.run(),
        accounts,
        files.stream().map(StagedFile::to).sorted().toList(),
        bytes,
        staging.statePath("totals"),
        floor == Horizons.NONE ? null : floor,
        0,
        null);
  }

  /**
   * The earliest run from whose state the folder's own events lead to this one. Version 1 kept too
   * little of an event, and a folder with no {@code events} keeps nothing.
   */
  public int firstRefoldable() {
    return requireNonNullElse(eventsKeptAfter, run);
  }

  Checkpoint withEventsKeptAfter(int earlier) {
    return new Checkpoint(
        run, accounts, stateFiles, stateBytes, totalsFile, floor, countedDuplicates, earlier);
  }

  /** The horizons of the accounts that have one. */
  public Horizons horizons() {
    Map<String, Long> horizons = new HashMap<>();
    Map<String, Map<Long, Long>> uncounted = new HashMap<>();
    accounts.forEach(
        (name, account) -> {
          if (account.horizon() != null) {
            horizons.put(name, account.horizon());
          }
          uncounted.put(name, account.uncounted());
        });
    return new Horizons(requireNonNullElse(floor, Horizons.NONE), horizons, uncounted);
  }

  /** The same, as if some accounts had never had a row. */
  public Checkpoint withoutLastDayOf(Set<String> names) {
    Map<String, Account> left = new HashMap<>(accounts);
    left.replaceAll(
        (name, old) ->
            names.contains(name)
                ? new Account(old.horizon(), null, old.currency(), Map.of())
                : old);
    return new Checkpoint(
        run, left, stateFiles, stateBytes, totalsFile, floor, countedDuplicates, eventsKeptAfter);
  }

  /** The UTC epoch day of the newest horizon. */
  long settledDay() {
    return horizons().byAccount().values().stream()
        .mapToLong(Micros::day)
        .max()
        .orElse(Long.MIN_VALUE);
  }

  /** Every file that it needs. */
  public List<String> files() {
    return Stream.concat(stateFiles.stream(), Stream.ofNullable(totalsFile)).toList();
  }
}
