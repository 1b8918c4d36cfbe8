package dev.footfall.filerun.internal;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.footfall.adobe.internal.AdobeReader;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the state that a run starts from, and what it reads. That is the latest state and the new
 * files. For late rows, a corrected file or a rebuild, it is the newest state before the change,
 * and also the folder's own events since; or where those will not do, every file since.
 */
public final class RunPlanner {
  private static final String WITHOUT_EXPIRED_DAYS =
      "A rebuild from the beginning sees only the days that have not expired, so the first of them lose what earlier touches, orders and logins gave them.";

  /** The files whose parts could not be shown to read as the whole does. */
  final Set<InputFile> readWhole = new HashSet<>();

  private final Request request;
  private final KeptStates states;
  private final InputChanges changes;
  private final DayCloser closer;
  private final String root;
  private final int lastStreamRun;
  private final Consumer<String> warn;

  /** For each account, the time of the earliest late row that the run goes back for. */
  final Map<String, Long> earliestLate = new HashMap<>();

  private Checkpoint base;
  private boolean refolds;
  private String whyFilesAreNeeded = "";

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
    this.root = folder.root();
    this.lastStreamRun = folder.ledger().lastStreamRun();
    this.states = new KeptStates(folder, request);
    this.base = states.latest();

    this.changes = new InputChanges(folder, request, states, warn);
    this.closer =
        summarizer.newCloser(
            root,
            folder.ledger(),
            states.oldest().horizons(),
            request.given().contains("spend"),
            warn);
    Optional<LocalDate> settled = closer.changedDaySettledIn(base);
    if (settled.isPresent() && !request.rebuild()) {
      throw new UnusableInputException(
          "--spend has new figures for %s, which %s has settled. Pass --rebuild to take them in."
              .formatted(settled.get(), folder.root()));
    }
    goBackForChanges();
    if (request.takesLateRows()) {
      warnOfStragglers(goBackForLateRows(states.waitingLateTimes(changes.read())));
    }
    refuseUnusedFlags(folder.ledger().flags());
  }

  private void goBackForChanges() throws IOException {
    if (!changes.replaced.isEmpty() && !request.takesLateRows()) {
      throw new UnusableInputException(
          "%s With --lateRows=reject, that needs --rebuild. Nothing was changed."
              .formatted(replacements().get(0)));
    }
    int firstWrongRun = request.changedResults().isEmpty() ? changes.firstWrongRun : 1;
    Checkpoint state =
        states
            .newest(
                kept -> kept.run() < firstWrongRun && closer.changedDaySettledIn(kept).isEmpty())
            .orElseThrow(this::behindStream);
    if (states.lacksExpiredDays(state) && !request.rebuild()) {
      throw new UnusableInputException(
          "%sThat needs --rebuild. %s Nothing was changed."
              .formatted(firstReplacement(), WITHOUT_EXPIRED_DAYS));
    } else if (states.lacksExpiredDays(state)) {
      warn.accept(WITHOUT_EXPIRED_DAYS);
    }
    List<String> gone = goBack(state);
    if (!gone.isEmpty()) {
      throw needs(gone);
    }
  }

  /** A run with nothing to read is never refused. */
  private void refuseUnusedFlags(Map<String, String> kept) throws IOException {
    List<Request.Input> inputs = new ArrayList<>(changes.inputs());
    for (LedgerEntry entry : toReadAgain()) {
      Source source = new Source(List.of(), entry.flags(), Set.of(), /* mayDiffer= */ false);
      inputs.add(changes.inputOf(source, changes.locate(entry).orElseThrow(), entry.delivery()));
    }
    if (!changes.fresh.isEmpty() || !toReadAgain().isEmpty()) {
      request.refuseUnusedFlags(kept, inputs);
    }
  }

  /** A sentence for each file that takes the place of an earlier one. */
  List<String> replacements() {
    return ImmutableList.copyOf(Iterables.concat(changes.grown.replacements, changes.superseded));
  }

  /**
   * Looks at the late rows of an attempt, which only reading could find, and goes further back for
   * them if it may. The answer says whether it did, and so must try again.
   */
  boolean goBackFor(List<Reading> readings, List<InputReport> reports) throws IOException {
    int before = base.run();
    List<String> gone = List.of();
    if (request.takesLateRows()) {
      SetMultimap<String, Long> times = HashMultimap.create();
      reports.forEach(report -> report.lateTimes().forEach(times::putAll));
      gone = goBackForLateRows(times);
    }
    if (base.run() < before) {
      return true;
    }
    for (InputReport report : reports) {
      InputFile file = readings.get(report.index()).input().file();
      changes.checkIsCorrection(file, report.summary().span());
      if (report.mostlyLate() && !request.takesLateRows()) {
        throw new UnusableInputException(
            String.format(
                Locale.ROOT,
                "%s is mostly late: %,d of its %,d rows are behind what the folder has settled. Pass --rebuild to take it in.",
                file.path(),
                report.lateRows(),
                report.rows()));
      } else if (report.mostlyLate() && request.rebuild() && !gone.isEmpty()) {
        throw needs(gone);
      }
    }
    warnOfStragglers(gone);
    return false;
  }

  /**
   * Goes back, for each of some late times in reach, to the newest state at which it was timely.
   * Where it must stop short, it names the files that it lacks.
   */
  private List<String> goBackForLateRows(SetMultimap<String, Long> times) throws IOException {
    SetMultimap<String, Long> left = HashMultimap.create(times);
    for (Checkpoint state : states.inReach()) {
      Horizons horizons = state.horizons();
      List<Map.Entry<String, Long>> timely =
          left.entries().stream()
              .filter(late -> late.getValue() >= horizons.of(late.getKey()))
              .map(Map.Entry::copyOf)
              .toList();
      List<String> gone = timely.isEmpty() ? List.of() : goBack(state);
      if (!gone.isEmpty()) {
        return gone;
      }
      for (Map.Entry<String, Long> late : timely) {
        left.remove(late.getKey(), late.getValue());
        earliestLate.merge(late.getKey(), late.getValue(), Math::min);
      }
    }
    return List.of();
  }

  /** Goes back to a state if all that came since is at hand; else names the files that are not. */
  private List<String> goBack(Checkpoint state) throws IOException {
    if (state.run() >= base.run()) {
      return List.of();
    }
    List<String> gone = new ArrayList<>();
    boolean canRefold = states.canRefoldFrom(state);
    if (!canRefold) {
      whyFilesAreNeeded = states.whyFilesAreNeeded(state);
      for (LedgerEntry entry : since(state)) {
        if (changes.locate(entry).isEmpty()) {
          gone.add(entry.file().path());
        }
      }
      if (state.run() < lastStreamRun) {
        gone.add("the topic of run " + lastStreamRun);
      }
    }
    if (gone.isEmpty()) {
      base = state;
      refolds = canRefold;
    }
    return gone;
  }

  private UnusableInputException behindStream() {
    return new UnusableInputException(
        "%sThis needs the input from before run %d of %s to be read again, as %s. But a stream wrote that run, and its records cannot be read twice. Leave the change out, or run all the input into a new --output. Nothing was changed."
            .formatted(
                firstReplacement(),
                lastStreamRun,
                root,
                states.whyFilesAreNeeded(Checkpoint.EMPTY)));
  }

  private UnusableInputException needs(List<String> gone) {
    return new UnusableInputException(
        "%s%s must read %s again, which is gone or changed. The folder's own events are not enough, as %s. Put it back, or give its new place as --input. Nothing was changed."
            .formatted(
                firstReplacement(),
                request.rebuild() ? "--rebuild" : "For that, this run",
                Spelling.few(gone),
                whyFilesAreNeeded));
  }

  private String firstReplacement() {
    return replacements().isEmpty() ? "" : replacements().get(0) + " ";
  }

  /** A few stragglers are not worth failing a run that does something else. */
  private void warnOfStragglers(List<String> gone) {
    if (!gone.isEmpty()) {
      warn.accept(
          "Some late rows stay in the rejects: taking them in needs %s, which is gone or changed. The folder's own events are not enough, as %s."
              .formatted(Spelling.few(gone), whyFilesAreNeeded));
    }
  }

  private List<LedgerEntry> since(Checkpoint state) {
    return changes.read().filter(entry -> entry.run() > state.run()).toList();
  }

  private List<LedgerEntry> toReadAgain() {
    return since(base).stream()
        .filter(
            entry ->
                !refolds
                    || changes.misread.contains(entry.file().path())
                    || partOfCorrectedDelivery(entry) != null)
        .toList();
  }

  /** The files whose rows, as earlier runs read them, are to go. */
  List<LedgerEntry> withdrawn() {
    return ImmutableList.copyOf(Iterables.concat(changes.replaced, toReadAgain()));
  }

  /** Whether the run goes back, and takes what came since from the folder's own events. */
  boolean refolds() {
    return refolds;
  }

  /** What to tell a user of late rows that stay. */
  String remedy() {
    return states.remedy();
  }

  /** The state to start from. */
  Checkpoint base() {
    return base;
  }

  /** Whether the run goes back behind the latest state. */
  public boolean goesBack() {
    return base.run() < states.latest().run();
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
    for (LedgerEntry entry : toReadAgain()) {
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
    Set<LedgerEntry> again = Set.copyOf(toReadAgain());
    entries.removeIf(
        entry ->
            again.contains(entry)
                || (entry.status() == LedgerEntry.Status.COPY
                    && paths.contains(entry.file().path())));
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
                  && !reader.hasManifest(),
              report.summary()));
    }
    Horizons horizons = base.horizons();
    entries.replaceAll(
        entry ->
            entry.run() > base.run()
                ? entry.withLateTimes((account, time) -> time < horizons.of(account))
                : entry);
    return entries;
  }
}
