package dev.footfall.pipelines.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.analysis.internal.AnalysisPlan;
import dev.footfall.analysis.internal.Attempt;
import dev.footfall.analysis.internal.Intake;
import dev.footfall.analysis.internal.Outcome;
import dev.footfall.analysis.internal.Request;
import dev.footfall.batch.internal.Buckets;
import dev.footfall.batch.internal.Progress;
import dev.footfall.batch.internal.Reports;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.internal.AnalyzeSettings;
import dev.footfall.options.internal.EarlierDefaults;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.KeptFlags;
import dev.footfall.options.internal.StreamSettings;
import dev.footfall.spread.internal.Spread;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.GroupByKey;

/** The main job: files of events to sessions, conversions, attribution and uniques. */
public final class Analyze extends Command<AnalyzeOptions> {
  private static final int MOST_BUCKETS = 65_536;

  public Analyze() {
    super(
        "analyze",
        AnalyzeOptions.class,
        "Turns hits into events, sessions, conversions, attribution and uniques.",
        "--input=feeds/ --output=tables/ --keep=post_evar5,browser --goal=event12");
  }

  @Override
  protected void run(AnalyzeOptions options, Console console) throws IOException {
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
    AnalysisPlan plan = AnalyzeSettings.plan(request.flags());
    Intake intake = new Intake(folder, request, plan.spend(), console::warn);

    Optional<Attempt.Prepared> prepared = Optional.empty();
    while (prepared.isEmpty()) {
      Attempt attempt = new Attempt(folder, intake, request, plan, Instant.now());
      prepared =
          folder.stage(attempt.staging(), () -> attempt.prepare(work(attempt, options, console)));
    }
    folder.commit(prepared.get().commit());

    Outcome outcome = prepared.get().outcome();
    outcome.manifest().warnings().forEach(console::warn);
    EarlierDefaults.advice(request.flags()).ifPresent(console::warn);
    console.print(Summary.of(outcome));
  }

  /** Runs the pipeline, whose one shuffle serves every rule, and gives the workers' reports. */
  private static List<String> work(Attempt attempt, AnalyzeOptions options, Console console)
      throws IOException {
    List<Buckets.Task> tasks = attempt.tasks();
    if (tasks.isEmpty()) {
      return List.of();
    }
    int count = requireNonNullElse(options.getBuckets(), Buckets.countFor(attempt.recordBytes()));
    Reports reports = new Reports(attempt.staging().resolve(attempt.staging().newPath()));
    Progress progress = new Progress(attempt.inputBytes(), count, console::progress);
    try (progress;
        Buckets buckets = new Buckets(count, options)) {
      Pipeline pipeline = Pipeline.create(options);
      pipeline
          .apply("ListFiles", Spread.of(Buckets.Task.class, tasks))
          .apply("ParseIntoBuckets", buckets.fill())
          .apply("Shuffle", GroupByKey.create())
          .apply("SortFoldAndWrite", buckets.drain(attempt.job()))
          .apply("Report", reports);
      Engines.runToEnd(pipeline);
    }
    return reports.read();
  }
}
