package dev.footfall.filerun.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Sets;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.shuffle.internal.BlockCarrier;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.Widening;
import dev.footfall.stage.internal.AnalysisPlan;
import dev.footfall.stage.internal.DayCloser;
import dev.footfall.stage.internal.RowTally;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.table.TableDefinition;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One try at a run: the work for the pipeline, and then the commit of what that staged. */
public final class Attempt {
  private final ResultFolder folder;
  private final RunPlanner planner;
  private final Request request;
  private final AnalysisPlan plan;
  private final Staging staging;
  private final long now;
  private final Checkpoint base;
  private final List<RunPlanner.Reading> readings;
  private final @Nullable OwnEvents own;
  private final Pace pace;

  /** Begins on the files and state that the planner has chosen. */
  public Attempt(
      ResultFolder folder, RunPlanner planner, Request request, AnalysisPlan plan, Instant now)
      throws IOException {
    this.folder = folder;
    this.planner = planner;
    this.request = request;
    this.plan = plan;
    this.staging = folder.begin();
    this.now = Micros.of(now);
    this.base = planner.base();
    this.readings = planner.readings();
    Set<String> withdrawn =
        planner.withdrawn().stream().map(entry -> entry.file().path()).collect(Collectors.toSet());
    this.own = planner.refolds() ? new OwnEvents(folder, base, withdrawn) : null;
    this.pace =
        own == null
            ? new Pace(base.horizons(), plan.lateness(), this.now, Map.of())
            : paceOf(own, withdrawn.isEmpty());
  }

  /**
   * A mend leaves one state in place of those that it went back over, so with late rows each day it
   * would go back further and further. One that had to go a week too far leaves its state at the
   * earliest late row, for the next to start from.
   */
  private Pace paceOf(OwnEvents events, boolean keepsAllRows) {
    Horizons latest = folder.ledger().latest().horizons();
    Map<String, Long> heldAt = new HashMap<>(planner.earliestLate);
    heldAt
        .values()
        .removeIf(
            time -> request.rebuild() || events.daysBefore(time) <= Pace.LONGEST_HOLD / Micros.DAY);
    // Withdrawn rows may be what moved a horizon.
    Horizons from = keepsAllRows ? latest : base.horizons().atLeast(latest.floor());
    return new Pace(from, plan.lateness(), now, heldAt);
  }

  public Staging staging() {
    return staging;
  }

  /** Whether there is any file for a pipeline to read. */
  public boolean needsPipeline() {
    return !readings.isEmpty()
        || ownBytes() > 0
        || (changesTables() && !base.stateFiles().isEmpty());
  }

  /** The run for the pipeline's steps, which reads the files, and the state as one more input. */
  public FileDriver driver(int buckets, int workers, BlockCarrier carrier) throws IOException {
    Reads reads = new Reads(readings.size(), inputBytes(), workers);
    for (int i = 0; i < readings.size(); i++) {
      Widening widening = plan.widening(request.sourceSettings(readings.get(i).flags()));
      PlannedInput input = readings.get(i).input();
      reads.addInput(i, input, widening, planner.readWhole.contains(input.file()));
    }
    for (String path : base.stateFiles()) {
      reads.add(
          new FileDriver.ReadState(path, own == null),
          base.stateBytes() / base.stateFiles().size());
    }
    if (own != null) {
      own.addTo(reads, Boolean.parseBoolean(request.flags().get("keepCase")));
    }
    RunContext run = new RunContext(plan, staging, base, folder.ledger().forgottenFile(), buckets);
    return new FileDriver(run, reads.tasks(), carrier, pace);
  }

  private long ownBytes() {
    return own == null ? 0 : own.bytes();
  }

  private boolean changesTables() {
    return !readings.isEmpty() || planner.closer().hasNewInput() || planner.goesBack();
  }

  /** The stored size of what the tasks read. */
  public long inputBytes() {
    return base.stateBytes()
        + ownBytes()
        + readings.stream().mapToLong(reading -> reading.input().file().size()).sum();
  }

  /** A guess at the size of the records that the tasks send. */
  public long recordBytes() {
    return 3 * (base.stateBytes() + ownBytes())
        + readings.stream().mapToLong(reading -> reading.input().eventBytes()).sum();
  }

  /**
   * Checks the workers' reports, writes the last files, and says what the commit is to do. Nothing,
   * if it has found that it must go further back, or if a file must be read in one piece.
   */
  public Optional<Prepared> prepare(List<String> reports) throws IOException {
    RunReport runReport = new RunReport(reports, plan, base, pace);
    checkState(
        runReport.inputs.size() == readings.size(),
        "%s of %s files were reported on",
        runReport.inputs.size(),
        readings.size());
    List<InputFile> unsettled =
        runReport.inputs.stream()
            .filter(report -> !report.evidence().suffices())
            .map(report -> readings.get(report.index()).input().file())
            .toList();
    if (planner.readWhole.addAll(unsettled) || planner.goBackFor(readings, runReport.inputs)) {
      return Optional.empty();
    }
    if (own != null && planner.withdrawn().isEmpty()) {
      runReport.keepSigns(folder.ledger().latest());
    }
    runReport.check(/* countsLateRows= */ !request.mendsUnasked());
    if (request.takesLateRows()) {
      runReport.warnOfLateRows(planner.remedy());
    }
    return Optional.of(prepare(runReport));
  }

  private Prepared prepare(RunReport runReport) throws IOException {
    Ledger before = folder.ledger();
    List<Checkpoint> checkpoints = before.checkpoints();
    RunFiles runFiles = new RunFiles(folder, staging, plan.tables());
    Map<String, Map<String, BigDecimal>> figures = Map.of();
    String spendFile = before.spendFile();
    if (changesTables() || checkpoints.isEmpty()) {
      DayCloser.Closed closed = runFiles.addResults(base, runReport, planner.closer());
      runReport.warnings().addAll(closed.warnings());
      figures = closed.figures();
      spendFile = Optional.ofNullable(closed.sideInput()).map(StagedFile::to).orElse(spendFile);
      if (own != null) {
        own.dropOutdatedRows(staging, runFiles);
      }
      runFiles.replaceRowsAfter(base, own == null ? Set.of() : sparedTables(), Micros.day(now));
      checkpoints =
          before.statesAfter(base, runFiles.checkpoint(runReport), plan.tables().keepsEvents());
    }
    Ledger after =
        new Ledger(
            request.flags(),
            planner.entriesAfter(staging.run(), readings, runReport.inputs),
            checkpoints,
            before.forgottenFile(),
            spendFile,
            before.lastStreamRun(),
            Sets.union(before.dueVisitors(), runReport.rows().dueVisitors),
            before.firstDay());
    RunManifest manifest = manifest(runReport, runFiles, after, figures);
    List<String> deletes = new ArrayList<>(runFiles.removed);
    deletes.addAll(Sets.difference(before.stateFiles(), after.stateFiles()));
    Commit commit = new Commit(runFiles.moves(), deletes, after, Json.MAPPER.valueToTree(manifest));
    return new Prepared(
        commit,
        new Outcome(
            folder.root(),
            manifest,
            runReport,
            planner.replacements(),
            own == null ? 0 : own.lateRowsTakenIn));
  }

  private Set<String> sparedTables() {
    return plan.tables().definitions().stream()
        .map(TableDefinition::name)
        .filter(OwnEvents.OF_READING::contains)
        .collect(Collectors.toSet());
  }

  /**
   * What became of all the rows since the state that the run began with. The report is left with
   * the duplicates that no earlier run had counted.
   */
  private RowTally rowsSinceBase(RunReport runReport) throws IOException {
    RowTally read = runReport.rows();
    if (own == null) {
      return read;
    }
    RowTally all = StandingCounts.since(base, folder);
    StandingCounts.correct(all, planner.withdrawn(), own);
    long countedBefore = all.duplicates;
    all.duplicates = 0;
    all.addRows(read);
    read.duplicates = Math.min(read.accepted, read.duplicates - countedBefore);
    return all;
  }

  /** A commit, and what to say once it is made. */
  public record Prepared(Commit commit, Outcome outcome) {}

  private RunManifest manifest(
      RunReport runReport,
      RunFiles runFiles,
      Ledger ledger,
      Map<String, Map<String, BigDecimal>> figures)
      throws IOException {
    RowTally rows = rowsSinceBase(runReport);
    List<RunManifest.Input> inputs = new ArrayList<>();
    for (InputReport report : runReport.inputs) {
      InputFile file = readings.get(report.index()).input().file();
      inputs.add(new RunManifest.Input(file.path(), file.size(), report.md5(), report.rows()));
    }
    inputs.sort(Comparator.comparing(RunManifest.Input::path));
    Map<String, String> flags = new TreeMap<>(request.flags());
    flags.putAll(request.readingFlags());
    return new RunManifest(
        ResultFolder.MANIFEST_VERSION,
        staging.run(),
        "analyze",
        Micros.toInstant(now).toString(),
        Instant.now().toString(),
        flags,
        planner.goesBack() ? base.run() : null,
        runReport.refolded,
        inputs,
        planner.skipped(),
        rows.counts(),
        rows.excluded,
        rows.rejected,
        rows.placeholders,
        figures,
        RunManifest.outputsOf(runFiles.tables),
        RunManifest.shown(runFiles.removed),
        RunManifest.horizonsOf(ledger.latest()),
        List.copyOf(runReport.warnings()));
  }
}
