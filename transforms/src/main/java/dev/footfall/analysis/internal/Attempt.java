package dev.footfall.analysis.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Sets;
import dev.footfall.batch.internal.Buckets;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.source.internal.Widening;
import dev.footfall.spend.internal.KeptSpend;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableSchemas;
import dev.footfall.totals.internal.AccountTotals;
import java.io.IOException;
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
  private final RunContext run;
  private final Checkpoint base;
  private final List<Intake.Reading> readings;

  /** Begins on the files and state that the intake has chosen. */
  public Attempt(
      ResultFolder folder, Intake intake, Request request, AnalysisPlan plan, Instant now)
      throws IOException {
    String forgotten = folder.ledger().forgottenFile();
    this.folder = folder;
    this.intake = intake;
    this.request = request;
    this.base = intake.base();
    this.readings = intake.readings();
    this.run =
        new RunContext(
            plan,
            folder.begin(),
            base.horizons(),
            forgotten == null ? null : folder.resolve(forgotten),
            Micros.of(now));
  }

  public Staging staging() {
    return run.staging();
  }

  /** Reading the files, and the state as one more input. None if there is nothing new. */
  public List<Buckets.Task> tasks() {
    List<Buckets.Task> tasks = new ArrayList<>();
    boolean hasSpareCores = readings.size() < Runtime.getRuntime().availableProcessors();
    for (int i = 0; i < readings.size(); i++) {
      TableSchemas schemas = run.plan().schemas();
      Widening widening =
          Widening.of(
              request.sourceSettings(readings.get(i).flags()), schemas.keep(), schemas.metrics());
      tasks.add(new ReadInput(run, i, readings.get(i).input(), widening, hasSpareCores));
    }
    if (changesTables()) {
      base.stateFiles().forEach(path -> tasks.add(new ReadState(folder.resolve(path))));
    }
    return tasks;
  }

  private boolean changesTables() {
    return !readings.isEmpty() || !intake.spend().isEmpty();
  }

  /** What to do with each bucket. */
  public Buckets.Job job() {
    return new FoldBucket(run);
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
    Findings findings = new Findings(reports, run, base);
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
    Publication publication = new Publication(folder, run);
    Map<String, AccountTotals> accounts = Map.of();
    String spendFile = before.spendFile();
    if (changesTables() || checkpoints.isEmpty() || intake.goesBack()) {
      KeptSpend spend = intake.spend().result(findings.accounts(), findings.warnings()::add);
      if (!spend.isEmpty()) {
        spendFile = publication.keep(spend);
      }
      DayTables days =
          new DayTables(
              run,
              base,
              findings,
              spend.figures(Boolean.parseBoolean(request.flags().get("keepCase"))));
      findings.buckets.forEach(bucket -> publication.tables.addAll(bucket.tables()));
      publication.tables.addAll(days.files());
      publication.replaceRowsAfter(base);
      checkpoints.removeIf(state -> state.run() > base.run());
      checkpoints.add(publication.checkpoint(findings, days.state()));
      accounts = days.accounts();
    }
    Ledger after =
        new Ledger(
            request.flags(),
            intake.entriesAfter(run.staging().run(), readings, findings.inputs),
            Ledger.thin(checkpoints),
            before.forgottenFile(),
            spendFile);
    RunManifest manifest = manifest(findings, publication, after);
    List<String> deletes = new ArrayList<>(publication.removed);
    deletes.addAll(Sets.difference(before.stateFiles(), after.stateFiles()));
    Commit commit =
        new Commit(publication.moves(), deletes, after, Json.MAPPER.valueToTree(manifest));
    return new Prepared(
        commit, new Outcome(folder.root(), manifest, findings, intake.replacements(), accounts));
  }

  /** A commit, and what to say once it is made. */
  public record Prepared(Commit commit, Outcome outcome) {}

  private RunManifest manifest(Findings findings, Publication publication, Ledger ledger) {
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
        run.staging().run(),
        "analyze",
        Micros.toInstant(run.now()).toString(),
        Instant.now().toString(),
        flags,
        intake.goesBack() ? base.run() : null,
        inputs,
        intake.skipped(),
        findings.rows().counts(),
        findings.rows().excluded,
        findings.rows().rejected,
        findings.rows().placeholders,
        publication.tables.stream()
            .map(file -> new RunManifest.Output(file.to(), file.rows()))
            .sorted(Comparator.comparing(RunManifest.Output::path))
            .toList(),
        publication.removed,
        RunManifest.horizonsOf(ledger.latest()),
        List.copyOf(findings.warnings()));
  }
}
