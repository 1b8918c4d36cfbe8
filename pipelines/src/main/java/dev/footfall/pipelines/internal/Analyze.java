package dev.footfall.pipelines.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.compact.internal.FileGroup;
import dev.footfall.filerun.internal.Attempt;
import dev.footfall.filerun.internal.FileDriver;
import dev.footfall.filerun.internal.Outcome;
import dev.footfall.filerun.internal.Request;
import dev.footfall.filerun.internal.RunPlanner;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.internal.AnalyzeSettings;
import dev.footfall.options.internal.EarlierDefaults;
import dev.footfall.options.internal.Extensions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.KeptFlags;
import dev.footfall.options.internal.RuleJars;
import dev.footfall.options.internal.StreamSettings;
import dev.footfall.schema.internal.DayTables;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.stage.internal.AnalysisPlan;
import dev.footfall.table.internal.HiddenTables;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.Pipeline;
import org.apache.commons.io.function.IOSupplier;

/** The main job: files of events to sessions, conversions, attribution and uniques. */
public final class Analyze extends Command<AnalyzeOptions> {
  private static final int MOST_BUCKETS = 65_536;

  public Analyze() {
    super(
        "analyze",
        AnalyzeOptions.class,
        "Turns raw events into tables of sessions, orders, channels, attribution and totals.",
        "--input=feeds/ --output=tables/ --keep=post_evar5,browser --goal=event12");
  }

  @Override
  protected void run(AnalyzeOptions options, Console console) throws IOException {
    RuleJars.checkAndStage(options);
    Map<String, String> given = KeptFlags.given(options);
    FlagValues.checkCount("buckets", options.getBuckets(), MOST_BUCKETS);

    if (StreamSettings.analyzesStream(options)) {
      AnalyzeStream.run(options, console);
      return;
    }
    ResultFolder folder =
        ResultFolder.open(FlagValues.required(options.getOutput(), "output", "FOLDER"));
    if (options.getSources() == null && (!options.getRebuild() || folder.lastRun() == 0)) {
      FlagValues.required(options.getInput(), "input", "FEED");
    }
    Request request = KeptFlags.request(options, given, folder.ledger().flags());
    AnalysisPlan plan = AnalyzeSettings.plan(request.flags(), folder.ledger().flags());
    RunPlanner planner = new RunPlanner(folder, request, plan.summarizer(), console::warn);
    if (!request.rebuild()) {
      Extensions.begunLate(folder.ledger().flags(), request.flags()).ifPresent(console::warn);
    }

    carryOut(folder, planner, request, plan, options, console);
  }

  private static void carryOut(
      ResultFolder folder,
      RunPlanner planner,
      Request request,
      AnalysisPlan plan,
      AnalyzeOptions options,
      Console console)
      throws IOException {
    Optional<Attempt.Prepared> prepared = Optional.empty();
    while (prepared.isEmpty()) {
      Attempt attempt = new Attempt(folder, planner, request, plan, Instant.now());
      prepared =
          folder.stage(attempt.staging(), () -> attempt.prepare(work(attempt, options, console)));
      if (prepared.isEmpty()) {
        StagedFiles.discard(folder.resolve(attempt.staging().folder()));
      }
    }
    folder.commit(prepared.get().commit());

    Outcome outcome = prepared.get().outcome();
    outcome.manifest().warnings().forEach(console::warn);
    EarlierDefaults.advice(request.flags(), folder.ledger().lastStreamRun() > 0)
        .ifPresent(console::warn);
    console.print(Summary.of(outcome, ((DayTables) planner.closer()).accounts()));
    if (!prepared.get().commit().ledger().dueVisitors().isEmpty()) {
      Forget.eraseDue(folder.root(), () -> options, console);
    }
  }

  @Override
  void followUp(AnalyzeOptions used, IOSupplier<AnalyzeOptions> fresh, Console console)
      throws IOException {
    if (StreamSettings.analyzesStream(used)) {
      String output = FlagValues.required(used.getOutput(), "output", "FOLDER");
      Forget.eraseDue(output, fresh, console);
      takeInLateRows(ResultFolder.openForStream(output), fresh, console);
    }
  }

  /** A stream's late rows wait for the end of its run, and are then a batch's with no input. */
  private static void takeInLateRows(
      ResultFolder folder, IOSupplier<AnalyzeOptions> options, Console console) throws IOException {
    Request request = KeptFlags.unchanged(folder.ledger().flags());
    boolean hasEnded = folder.streamRun() > folder.lastRun();
    if (hasEnded
        && request.takesLateRows()
        && !folder.filesOf(HiddenTables.LATE.name()).isEmpty()) {
      AnalysisPlan plan = AnalyzeSettings.plan(request.flags(), folder.ledger().flags());
      RunPlanner planner = new RunPlanner(folder, request, plan.summarizer(), console::warn);
      if (planner.goesBack()) {
        carryOut(folder, planner, request, plan, options.get(), console);
        if (!"false".equals(folder.ledger().flags().get("compact"))) {
          // The mend has written a file for each bucket, where the stream had merged them.
          Compact.merge(
                  ResultFolder.open(folder.root()), FileGroup.DEFAULT_TARGET_BYTES, options.get())
              .ifPresent(console::print);
        }
      }
    }
  }

  /** Runs the pipeline, and gives the workers' reports. */
  private static List<String> work(Attempt attempt, AnalyzeOptions options, Console console)
      throws IOException {
    if (!attempt.needsPipeline()) {
      return List.of();
    }
    int count = requireNonNullElse(options.getBuckets(), Buckets.countFor(attempt.recordBytes()));

    Progress progress = new Progress(attempt.inputBytes(), count, console::progress);
    try (progress;
        Buckets buckets = new Buckets(count, options)) {
      FileDriver run = attempt.driver(count, Buckets.workers(options), buckets.carrier());
      Engines.packaged().expectTasks(run.mostTasks(), options);
      Pipeline pipeline = Pipeline.create(options);
      Extensions.steps().addTo(pipeline, run);
      Engines.runToEnd(pipeline);
      return run.reports();
    }
  }
}
