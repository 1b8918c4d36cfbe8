package dev.footfall.filerun.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Sets;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.shuffle.internal.BlockCarrier;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.Widening;
import dev.footfall.stage.internal.AnalysisPlan;
import dev.footfall.stage.internal.DayCloser;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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
  }

  public Staging staging() {
    return staging;
  }

  /** Whether there is any file for a pipeline to read. */
  public boolean needsPipeline() {
    return !readings.isEmpty() || (changesTables() && !base.stateFiles().isEmpty());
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
      reads.add(new FileDriver.ReadState(path), base.stateBytes() / base.stateFiles().size());
    }
    RunContext run = new RunContext(plan, staging, base, folder.ledger().forgottenFile(), buckets);
    return new FileDriver(run, reads.tasks(), carrier, now);
  }

  private boolean changesTables() {
    return !readings.isEmpty() || planner.closer().hasNewInput() || planner.goesBack();
  }

  /** The stored size of what the tasks read. */
  public long inputBytes() {
    return base.stateBytes()
        + readings.stream().mapToLong(reading -> reading.input().file().size()).sum();
  }

  /** A guess at the size of the records that the tasks send. */
  public long recordBytes() {
    return 3 * base.stateBytes()
        + readings.stream().mapToLong(reading -> reading.input().eventBytes()).sum();
  }

  /**
   * Checks the workers' reports, writes the last files, and says what the commit is to do. Nothing,
   * if a rebuild has found that it must go further back, or if a file must be read in one piece.
   */
  public Optional<Prepared> prepare(List<String> reports) throws IOException {
    RunReport runReport = new RunReport(reports, plan, base, now);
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
    runReport.check();
    return Optional.of(prepare(runReport));
  }

  private Prepared prepare(RunReport runReport) throws IOException {
    Ledger before = folder.ledger();
    List<Checkpoint> checkpoints = new ArrayList<>(before.checkpoints());
    RunFiles runFiles = new RunFiles(folder, staging, plan.tables());
    Map<String, Map<String, BigDecimal>> figures = Map.of();
    String spendFile = before.spendFile();
    if (changesTables() || checkpoints.isEmpty()) {
      DayCloser.Closed closed = runFiles.addResults(base, runReport, planner.closer());
      runReport.warnings().addAll(closed.warnings());
      figures = closed.figures();
      spendFile = Optional.ofNullable(closed.sideInput()).map(StagedFile::to).orElse(spendFile);
      runFiles.replaceRowsAfter(base, Micros.day(now));
      checkpoints.removeIf(state -> state.run() > base.run());
      checkpoints.add(runFiles.checkpoint(runReport));
    }
    Ledger after =
        new Ledger(
            request.flags(),
            planner.entriesAfter(staging.run(), readings, runReport.inputs),
            Ledger.thin(checkpoints),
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
        commit, new Outcome(folder.root(), manifest, runReport, planner.replacements()));
  }

  /** A commit, and what to say once it is made. */
  public record Prepared(Commit commit, Outcome outcome) {}

  private RunManifest manifest(
      RunReport runReport,
      RunFiles runFiles,
      Ledger ledger,
      Map<String, Map<String, BigDecimal>> figures) {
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
        inputs,
        planner.skipped(),
        runReport.rows().counts(),
        runReport.rows().excluded,
        runReport.rows().rejected,
        runReport.rows().placeholders,
        figures,
        runFiles.tables.stream()
            .map(file -> new RunManifest.Output(file.to(), file.rows()))
            .sorted(Comparator.comparing(RunManifest.Output::path))
            .toList(),
        runFiles.removed,
        RunManifest.horizonsOf(ledger.latest()),
        List.copyOf(runReport.warnings()));
  }
}
