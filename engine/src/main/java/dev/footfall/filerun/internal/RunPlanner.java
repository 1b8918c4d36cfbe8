package dev.footfall.filerun.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.adobe.internal.AdobeReader;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.format.internal.InputPlanner;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.KnownInputs;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.Spelling;
import dev.footfall.stage.internal.DayCloser;
import dev.footfall.stage.internal.Summarizer;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the state that a run starts from and the files that it reads: the latest state and the
 * new files; or for a rebuild or a file that has grown, the newest state before the change and
 * every file since.
 */
public final class RunPlanner {
  /** The files whose parts could not be shown to read as the whole does. */
  final Set<InputFile> readWhole = new HashSet<>();

  private final Request request;
  private final InputChanges changes;
  private final DayCloser closer;
  private final String root;
  private final int lastStreamRun;
  private final Consumer<String> warn;

  /** Newest first. Last comes the empty state, unless a stream has written rows since. */
  private final List<Checkpoint> checkpoints;

  private Checkpoint base;

  /** A file to read, and the flags that say how. */
  record Reading(PlannedInput input, Map<String, String> flags) {}

  /** Lists the input, and refuses a change that needs {@code --rebuild} without it. */
  public RunPlanner(
      ResultFolder folder, Request request, Summarizer summarizer, Consumer<String> warn)
      throws IOException {
    if (!request.changedResults().isEmpty() && !request.rebuild()) {
      throw new UnusableInputException(
          "This would change the results in %s: %s. Leave it out, or pass --rebuild to recompute them."
              .formatted(folder.root(), String.join("; ", request.changedResults())));
    }
    this.request = request;
    this.warn = warn;
    this.changes = new InputChanges(folder, request, warn);
    this.checkpoints = new ArrayList<>(Lists.reverse(folder.ledger().checkpoints()));
    this.root = folder.root();
    this.lastStreamRun = folder.ledger().lastStreamRun();
    if (lastStreamRun == 0) {
      checkpoints.add(Checkpoint.EMPTY);
    }
    this.base = checkpoints.get(0);
    if (!request.rebuild()) {
      goBackForGrowth();
    }
    this.closer =
        summarizer.newCloser(
            root, folder.ledger(), oldest().horizons(), request.given().contains("spend"), warn);
    Optional<LocalDate> settled = closer.changedDaySettledIn(checkpoints.get(0));
    if (settled.isPresent() && !request.rebuild()) {
      throw new UnusableInputException(
          "--spend has new figures for %s, which %s has settled. Pass --rebuild to take them in."
              .formatted(settled.get(), folder.root()));
    }
    if (request.rebuild()) {
      int firstWrongRun = request.changedResults().isEmpty() ? changes.firstWrongRun : 1;
      List<String> gone =
          goBack(
              required(
                  state ->
                      state.run() < firstWrongRun && closer.changedDaySettledIn(state).isEmpty()));
      if (!gone.isEmpty()) {
        throw needs(gone);
      }
      warnOfStragglers(
          goBackAsFarAsPossible(
              changes.read().flatMap(entry -> statesBefore(entry.run(), entry.lateTimes()))));
    }
    refuseUnusedFlags(folder.ledger().flags());
  }

  private void goBackForGrowth() throws IOException {
    List<String> gone = goBack(required(state -> state.run() < changes.firstWrongRun));
    if (!gone.isEmpty()) {
      throw new UnusableInputException(
          "%s For that, %s must be read again, which is gone or changed. Put it back, or give its new place as --input. Nothing was changed."
              .formatted(replacements().get(0), Spelling.few(gone)));
    }
    // A delivery's last part is as old as its first, and may be late by now. If it cannot be gone
    // back for, its timely rows still count.
    for (int run : changes.unfinishedRuns) {
      goBack(newest(state -> state.run() < run));
    }
  }

  /** A run with nothing to read is never refused. */
  private void refuseUnusedFlags(Map<String, String> kept) throws IOException {
    List<Request.Input> inputs = new ArrayList<>(changes.inputs());
    for (LedgerEntry entry : since(base)) {
      Source source = new Source(List.of(), entry.flags(), Set.of(), /* mayDiffer= */ false);
      inputs.add(changes.inputOf(source, changes.locate(entry).orElseThrow(), entry.delivery()));
    }
    if (!changes.fresh.isEmpty() || !since(base).isEmpty()) {
      request.refuseUnusedFlags(kept, inputs);
    }
  }

  /** A sentence for each file that takes the place of an earlier one. */
  List<String> replacements() {
    return ImmutableList.copyOf(Iterables.concat(changes.grown.replacements, changes.superseded));
  }

  /**
   * Looks at the late rows of an attempt, which only reading could find. A rebuild goes further
   * back for them, if it can; the answer says whether it did, and so must try again.
   */
  boolean goBackFor(List<Reading> readings, List<InputReport> reports) throws IOException {
    Optional<InputReport> missed = reports.stream().filter(InputReport::mostlyLate).findFirst();
    if (!request.rebuild()) {
      if (missed.isPresent()) {
        throw new UnusableInputException(
            String.format(
                Locale.ROOT,
                "%s is mostly late: %,d of its %,d rows are behind what the folder has settled. Pass --rebuild to take it in.",
                readings.get(missed.get().index()).input().file().path(),
                missed.get().lateRows(),
                missed.get().rows()));
      }
      return false;
    }
    int before = base.run();
    List<String> gone =
        goBackAsFarAsPossible(
            reports.stream()
                .flatMap(report -> statesBefore(Integer.MAX_VALUE, report.lateTimes())));
    if (base.run() < before) {
      return true;
    } else if (missed.isPresent() && !gone.isEmpty()) {
      throw needs(gone);
    } else if (missed.isPresent() && lastStreamRun > 0) {
      throw behindStream();
    }
    warnOfStragglers(gone);
    return false;
  }

  /** For each late time, the newest state before a run at which it was still timely. */
  private Stream<Checkpoint> statesBefore(int run, Map<String, List<Long>> lateTimes) {
    List<Checkpoint> states = new ArrayList<>();
    lateTimes.forEach(
        (account, times) -> {
          for (long time : times) {
            states.add(newest(state -> state.run() < run && state.horizons().of(account) <= time));
          }
        });
    return states.stream();
  }

  private Checkpoint newest(Predicate<Checkpoint> test) {
    return checkpoints.stream().filter(test).findFirst().orElse(oldest());
  }

  private Checkpoint required(Predicate<Checkpoint> test) {
    return checkpoints.stream().filter(test).findFirst().orElseThrow(this::behindStream);
  }

  private Checkpoint oldest() {
    return checkpoints.get(checkpoints.size() - 1);
  }

  private UnusableInputException behindStream() {
    return new UnusableInputException(
        "%sThis needs results from before run %d of %s to be worked out again, but a stream wrote that run, and its records cannot be read twice. Leave the change out, or run all the input into a new --output. Nothing was changed."
            .formatted(
                replacements().isEmpty() ? "" : replacements().get(0) + " ", lastStreamRun, root));
  }

  /** Goes to the oldest of the states that is in reach, and names what the next one lacks. */
  private List<String> goBackAsFarAsPossible(Stream<Checkpoint> wanted) throws IOException {
    Set<Integer> runs = wanted.map(Checkpoint::run).collect(Collectors.toSet());
    for (Checkpoint state : checkpoints) {
      List<String> gone = runs.contains(state.run()) ? goBack(state) : List.of();
      if (!gone.isEmpty()) {
        return gone;
      }
    }
    return List.of();
  }

  private static UnusableInputException needs(List<String> gone) {
    return new UnusableInputException(
        "--rebuild must read %s again, which is gone or changed. Put it back, or give its new place as --input. Nothing was changed."
            .formatted(Spelling.few(gone)));
  }

  /** A few stragglers are not worth failing a rebuild that mends something else. */
  private void warnOfStragglers(List<String> gone) {
    if (!gone.isEmpty()) {
      warn.accept(
          "Some late rows stay in the rejects: to take them in, --rebuild needs "
              + Spelling.few(gone)
              + ", which is gone or changed.");
    }
  }

  /** Goes back to a state if every file since is at hand; else names those that are not. */
  @CanIgnoreReturnValue
  private List<String> goBack(Checkpoint state) throws IOException {
    List<String> gone = new ArrayList<>();
    if (state.run() < base.run()) {
      for (LedgerEntry entry : since(state)) {
        if (entry.run() <= base.run() && changes.locate(entry).isEmpty()) {
          gone.add(entry.file().path());
        }
      }
      base = gone.isEmpty() ? state : base;
    }
    return gone;
  }

  private List<LedgerEntry> since(Checkpoint state) {
    return changes.read().filter(entry -> entry.run() > state.run()).toList();
  }

  /** The state to start from. */
  Checkpoint base() {
    return base;
  }

  /** Whether the run goes back behind the latest state. */
  boolean goesBack() {
    return base.run() < checkpoints.get(0).run();
  }

  /** Writes the tables of days, and knows what {@code --spend} changes. */
  public DayCloser closer() {
    return closer;
  }

  int skipped() {
    return changes.skipped;
  }

  /** The files to read, largest first. */
  List<Reading> readings() throws IOException {
    List<Reading> readings = new ArrayList<>();
    changes.fresh.forEach(input -> readings.add(new Reading(input, changes.flagsOf(input.file()))));
    Map<Map<String, String>, List<InputFile>> again = new HashMap<>();
    for (LedgerEntry entry : since(base)) {
      InputFile file =
          changes.locate(entry).orElseThrow(() -> new NoSuchFileException(entry.file().path()));
      PlannedInput part = partOfCorrectedDelivery(entry);
      if (part != null) {
        readings.add(new Reading(part, changes.flagsOf(part.file())));
      } else {
        again.computeIfAbsent(entry.flags(), flags -> new ArrayList<>()).add(file);
      }
    }
    for (Map.Entry<Map<String, String>, List<InputFile>> group : again.entrySet()) {
      Set<String> named =
          group.getValue().stream().map(InputFile::path).collect(Collectors.toSet());
      InputPlanner.plan(
              Maps.toMap(group.getValue(), file -> ""),
              named,
              Source.merge(request.flags(), group.getKey()),
              KnownInputs.NONE,
              warn)
          .forEach(input -> readings.add(new Reading(input, group.getKey())));
    }
    readings.sort(
        Comparator.comparingLong((Reading reading) -> -reading.input().file().size())
            .thenComparing(reading -> reading.input().file().path()));
    return readings;
  }

  /** An unchanged part is read with the rest of its delivery, under the new manifest. */
  private @Nullable PlannedInput partOfCorrectedDelivery(LedgerEntry entry) {
    return changes.fresh.stream()
        .filter(input -> input.delivery() != null && input.delivery().equals(entry.delivery()))
        .map(input -> changes.planned.get(input.file().folder() + entry.file().name()))
        .filter(part -> part != null && !changes.fresh.contains(part))
        .findFirst()
        .orElse(null);
  }

  /** The ledger's entries once a run has read the files. */
  List<LedgerEntry> entriesAfter(int run, List<Reading> readings, List<InputReport> reports)
      throws IOException {
    Set<String> paths =
        readings.stream().map(reading -> reading.input().file().path()).collect(Collectors.toSet());
    List<LedgerEntry> entries = new ArrayList<>(changes.entries);
    entries.removeIf(
        entry ->
            entry.status() == LedgerEntry.Status.READ
                ? entry.run() > base.run()
                : entry.status() == LedgerEntry.Status.COPY && paths.contains(entry.file().path()));
    for (InputReport report : reports) {
      Reading reading = readings.get(report.index());
      PlannedInput input = reading.input();
      entries.add(
          new LedgerEntry(
              input.file(),
              report.md5(),
              input.delivery(),
              LedgerEntry.Status.READ,
              run,
              reading.flags(),
              report.lateTimes(),
              changes.grown.keyOf(input),
              input.delivery() != null
                  && input.reader() instanceof AdobeReader reader
                  && !reader.hasManifest()));
    }
    return entries;
  }
}
