package dev.footfall.analysis.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Sets;
import dev.footfall.batch.internal.BlockCarrier;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.ResultFolder;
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
  private final Intake intake;
  private final Request request;
  private final AnalysisPlan plan;
  private final Staging staging;
  private final long now;
  private final Checkpoint base;
  private final List<Intake.Reading> readings;

  /** Begins on the files and state that the intake has chosen. */
  public Attempt(
      ResultFolder folder, Intake intake, Request request, AnalysisPlan plan, Instant now)
      throws IOException {
    this.folder = folder;
    this.intake = intake;
    this.request = request;
    this.plan = plan;
    this.staging = folder.begin();
    this.now = Micros.of(now);
    this.base = intake.base();
    this.readings = intake.readings();
  }

  public Staging staging() {
    return staging;
  }

  /** Whether there is any file for a pipeline to read. */
  public boolean needsPipeline() {
    return !readings.isEmpty() || (changesTables() && !base.stateFiles().isEmpty());
  }

  /** The run for the pipeline's steps, which reads the files, and the state as one more input. */
  public FileDriver driver(int buckets, BlockCarrier carrier) {
    List<FileDriver.Read> reads = new ArrayList<>();
    boolean hasSpareCores = readings.size() < Runtime.getRuntime().availableProcessors();
    for (int i = 0; i < readings.size(); i++) {
      Widening widening = plan.widening(request.sourceSettings(readings.get(i).flags()));
      reads.add(new FileDriver.ReadInput(i, readings.get(i).input(), widening, hasSpareCores));
    }
    base.stateFiles().forEach(path -> reads.add(new FileDriver.ReadState(path)));
    RunContext run = new RunContext(plan, staging, base, folder.ledger().forgottenFile(), buckets);
    return new FileDriver(run, reads, carrier, now);
  }

  private boolean changesTables() {
    return !readings.isEmpty() || intake.closer().hasNewInput() || intake.goesBack();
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
   * if a rebuild has found that it must go further back.
   */
  public Optional<Prepared> prepare(List<String> reports) throws IOException {
    Findings findings = new Findings(reports, plan, base, now);
    checkState(
        findings.inputs.size() == readings.size(),
        "%s of %s files were reported on",
        findings.inputs.size(),
        readings.size());
    if (intake.goBackFor(readings, findings.inputs)) {
      return Optional.empty();
    }
    findings.check();
    return Optional.of(prepare(findings));
  }

  private Prepared prepare(Findings findings) throws IOException {
    Ledger before = folder.ledger();
    List<Checkpoint> checkpoints = new ArrayList<>(before.checkpoints());
    Publication publication = new Publication(folder, staging, plan.tables());
    Map<String, Map<String, BigDecimal>> figures = Map.of();
    String spendFile = before.spendFile();
    if (changesTables() || checkpoints.isEmpty()) {
      DayCloser.Closed closed = publication.addResults(base, findings, intake.closer());
      findings.warnings().addAll(closed.warnings());
      figures = closed.figures();
      spendFile = Optional.ofNullable(closed.sideInput()).map(StagedFile::to).orElse(spendFile);
      publication.replaceRowsAfter(base, Micros.day(now));
      checkpoints.removeIf(state -> state.run() > base.run());
      checkpoints.add(publication.checkpoint(findings));
    }
    Ledger after =
        new Ledger(
            request.flags(),
            intake.entriesAfter(staging.run(), readings, findings.inputs),
            Ledger.thin(checkpoints),
            before.forgottenFile(),
            spendFile,
            before.lastStreamRun(),
            Sets.union(before.dueVisitors(), findings.rows().dueVisitors));
    RunManifest manifest = manifest(findings, publication, after, figures);
    List<String> deletes = new ArrayList<>(publication.removed);
    deletes.addAll(Sets.difference(before.stateFiles(), after.stateFiles()));
    Commit commit =
        new Commit(publication.moves(), deletes, after, Json.MAPPER.valueToTree(manifest));
    return new Prepared(
        commit, new Outcome(folder.root(), manifest, findings, intake.replacements()));
  }

  /** A commit, and what to say once it is made. */
  public record Prepared(Commit commit, Outcome outcome) {}

  private RunManifest manifest(
      Findings findings,
      Publication publication,
      Ledger ledger,
      Map<String, Map<String, BigDecimal>> figures) {
    List<RunManifest.Input> inputs = new ArrayList<>();
    for (InputReport report : findings.inputs) {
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
        intake.goesBack() ? base.run() : null,
        inputs,
        intake.skipped(),
        findings.rows().counts(),
        findings.rows().excluded,
        findings.rows().rejected,
        findings.rows().placeholders,
        figures,
        publication.tables.stream()
            .map(file -> new RunManifest.Output(file.to(), file.rows()))
            .sorted(Comparator.comparing(RunManifest.Output::path))
            .toList(),
        publication.removed,
        RunManifest.horizonsOf(ledger.latest()),
        List.copyOf(findings.warnings()));
  }
}
