package dev.footfall.folder.internal;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.footfall.event.internal.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a run needs to know of the runs before it.
 *
 * @param flags the values that flags keep when they are left out
 * @param inputs every file met
 * @param checkpoints the states that are kept, oldest first
 * @param forgottenFile the hashes of the visitors who are to be kept out
 * @param spendFile all the spend that runs were given
 * @param lastStreamRun the latest run of a stream, whose records cannot be read again; 0 if none
 * @param dueVisitors the hashes of the devices that an erased user has come back on, to erase next
 * @param firstDay the local epoch day before which everything has expired, if anything has
 */
public record Ledger(
    Map<String, String> flags,
    List<LedgerEntry> inputs,
    List<Checkpoint> checkpoints,
    @Nullable String forgottenFile,
    @Nullable String spendFile,
    int lastStreamRun,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Set<Long> dueVisitors,
    @Nullable Integer firstDay) {

  public static final Ledger EMPTY = of(Map.of(), List.of(), List.of());

  /** For a command that keeps no stream's results. */
  public static Ledger of(
      Map<String, String> flags, List<LedgerEntry> inputs, List<Checkpoint> checkpoints) {
    return new Ledger(flags, inputs, checkpoints, null, null, 0, Set.of(), null);
  }

  /** Enough to mend any day of the past week. */
  private static final int KEPT_CHECKPOINTS = 8;

  /**
   * Those of some states, oldest first, that are worth keeping. A day's later states go before its
   * first, so that hourly runs can mend as far back as daily ones.
   */
  public static List<Checkpoint> thin(List<Checkpoint> states) {
    List<Checkpoint> kept = new ArrayList<>(states);
    while (kept.size() > KEPT_CHECKPOINTS) {
      kept.remove(
          IntStream.range(1, kept.size() - 1)
              .filter(i -> kept.get(i).settledDay() == kept.get(i - 1).settledDay())
              .findFirst()
              .orElse(0));
    }
    return kept;
  }

  /**
   * The states to keep once a run has gone on from one, and left another. The empty state counts
   * among them, so that a young folder is mended from its beginning.
   *
   * @param keptEvents whether the run wrote {@code events}
   */
  public List<Checkpoint> statesAfter(Checkpoint base, Checkpoint left, boolean keptEvents) {
    List<Checkpoint> states = new ArrayList<>(base.run() == 0 ? List.of(base) : checkpoints);
    states.removeIf(state -> state.run() > base.run());
    int first = Math.min(latest().firstRefoldable(), base.run());
    states.add(left.withEventsKeptAfter(keptEvents ? first : left.run()));
    return thin(states);
  }

  /** The same, with other flags. */
  public Ledger withFlags(Map<String, String> changed) {
    return new Ledger(
        changed,
        inputs,
        checkpoints,
        forgottenFile,
        spendFile,
        lastStreamRun,
        dueVisitors,
        firstDay);
  }

  /** The same with fewer states, and with no late row before a local epoch day to go back for. */
  public Ledger expiredBefore(int day, List<Checkpoint> kept) {
    List<LedgerEntry> entries =
        inputs.stream()
            .map(entry -> entry.withLateTimes((account, time) -> time >= day * Micros.DAY))
            .toList();
    return new Ledger(
        flags, entries, kept, forgottenFile, spendFile, lastStreamRun, dueVisitors, day);
  }

  Ledger afterStream(int run) {
    return new Ledger(
        flags, inputs, checkpoints, forgottenFile, spendFile, run, dueVisitors, firstDay);
  }

  /** The state from which an ordinary run goes on. */
  public Checkpoint latest() {
    return checkpoints.isEmpty() ? Checkpoint.EMPTY : checkpoints.get(checkpoints.size() - 1);
  }

  /** Every file under {@code _state} that it needs. */
  public Set<String> stateFiles() {
    Set<String> files = new TreeSet<>();
    checkpoints.forEach(checkpoint -> files.addAll(checkpoint.files()));
    Stream.of(forgottenFile, spendFile).filter(Objects::nonNull).forEach(files::add);
    return files;
  }
}
