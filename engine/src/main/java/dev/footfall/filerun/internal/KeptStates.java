package dev.footfall.filerun.internal;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.SetAside;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The states that a run may go back to, and whether the folder's own events lead on from each. */
final class KeptStates {
  /** Any day that has rows in one of these has had events. */
  private static final ImmutableList<String> MADE_OF_EVENTS =
      ImmutableList.of("sessions", "hourly");

  private final ResultFolder folder;
  private final Ledger ledger;
  private final Request request;

  /** Newest first, down to the empty state, as far as a run could go on from them. */
  private final List<Checkpoint> usable = new ArrayList<>();

  private @Nullable Integer lastRunWithDeletedEvents;

  KeptStates(ResultFolder folder, Request request) {
    this.folder = folder;
    this.ledger = folder.ledger();
    this.request = request;
    usable.addAll(Lists.reverse(ledger.checkpoints()));
    if (!usable.contains(Checkpoint.EMPTY)) {
      usable.add(Checkpoint.EMPTY);
    }
    int earliest = Math.min(ledger.lastStreamRun(), latest().run());
    usable.removeIf(state -> state.run() < earliest && !hasKeptEventsAfter(state));
  }

  Checkpoint latest() {
    return ledger.latest();
  }

  /** The oldest from which a rebuild gives the results that the folder has. */
  Checkpoint oldest() {
    return Lists.reverse(usable).stream()
        .filter(state -> !lacksExpiredDays(state))
        .findFirst()
        .orElseThrow();
  }

  /**
   * Whether going on from a state would miss days that have expired, and that the results count.
   */
  boolean lacksExpiredDays(Checkpoint state) {
    return ledger.firstDay() != null && !isKept(state);
  }

  private boolean isKept(Checkpoint state) {
    return state.equals(latest()) || ledger.checkpoints().contains(state);
  }

  /** What to tell a user of input that is out of reach. */
  String remedy() {
    if (lacksExpiredDays(Checkpoint.EMPTY)) {
      return "Going further back would need days that have expired.";
    }
    return request.rebuild() ? "" : "Pass --rebuild to go further back.";
  }

  /** The newest that passes a test, however much must then be done again. */
  Optional<Checkpoint> newest(Predicate<Checkpoint> test) {
    return usable.stream().filter(test).findFirst();
  }

  /**
   * Newest first, those from which late rows and corrections are taken in. Only {@code --rebuild}
   * goes behind those that are kept.
   */
  List<Checkpoint> inReach() {
    return usable.stream()
        .filter(state -> isKept(state) || (request.rebuild() && !lacksExpiredDays(state)))
        .toList();
  }

  /** The run of the oldest state in reach. */
  int reach() {
    return inReach().stream().mapToInt(Checkpoint::run).min().orElseThrow();
  }

  /** Whether a run can go on from a state with no file that was read since. */
  boolean canRefoldFrom(Checkpoint state) throws IOException {
    return hasKeptEventsAfter(state) && state.run() >= lastRunWithDeletedEvents();
  }

  private boolean hasKeptEventsAfter(Checkpoint state) {
    return !request.changesEvents() && state.run() >= latest().firstRefoldable();
  }

  /** Why a run cannot, for a user. */
  String whyFilesAreNeeded(Checkpoint state) {
    if (request.changesEvents()) {
      return "a flag changes how rows are read";
    }
    return hasKeptEventsAfter(state)
        ? "days were deleted from the events table"
        : "the folder had no events table then, or was an earlier release's";
  }

  /** Folding what is left of {@code events} would delete the rest of those days too. */
  private int lastRunWithDeletedEvents() throws IOException {
    if (lastRunWithDeletedEvents == null) {
      Set<LocalDate> days = new HashSet<>();
      for (String table : List.of(OwnEvents.EVENTS, HiddenTables.ASIDE.name())) {
        folder.filesOf(table).forEach(path -> days.add(Staging.dayOf(folder.root(), path)));
      }
      int last = 0;
      for (String table : MADE_OF_EVENTS) {
        for (String path : folder.filesOf(table)) {
          if (!Staging.isOpen(path) && !days.contains(Staging.dayOf(folder.root(), path))) {
            last = Math.max(last, Staging.runOf(path));
          }
        }
      }
      lastRunWithDeletedEvents = last;
    }
    return lastRunWithDeletedEvents;
  }

  /**
   * For each account, the times of some late rows that wait. A file's are in the ledger, and a
   * stream's are looked up, in the runs that a state in reach comes before.
   */
  SetMultimap<String, Long> waitingLateTimes(Stream<LedgerEntry> files) throws IOException {
    SetMultimap<String, Long> times = HashMultimap.create();
    files.forEach(entry -> entry.lateTimes().forEach(times::putAll));
    int reach = reach();
    if (ledger.lastStreamRun() > reach) {
      Horizons horizons = latest().horizons();
      Table<String, Long, Long> earliest = HashBasedTable.create();
      for (String path : folder.filesOf(HiddenTables.LATE.name())) {
        if (Staging.runOf(path) > reach) {
          SetAside.forEach(folder.resolve(path), late -> note(late.event(), horizons, earliest));
        }
      }
      earliest.rowMap().forEach((account, hours) -> times.putAll(account, hours.values()));
    }
    return times;
  }

  /** Keeps each hour's earliest time, but for those of wrong clocks. */
  private static void note(Event late, Horizons horizons, Table<String, Long, Long> earliest) {
    long hour = Micros.hour(late.timeMicros());
    if (hour >= Micros.hour(horizons.of(late.account())) - AccountTally.WRONG_CLOCK_HOURS
        && !Horizons.at(late.timeMicros()).isLate(late)) {
      earliest.row(late.account()).merge(hour, late.timeMicros(), Math::min);
    }
  }
}
