package dev.footfall.pipelines.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.options.RecommendOptions;
import dev.footfall.options.internal.RecommendSettings;
import dev.footfall.products.recommend.internal.Evaluation;
import dev.footfall.products.recommend.internal.RecommendCounts;
import dev.footfall.products.recommend.internal.RecommendJob;
import dev.footfall.shuffle.internal.Progress;
import java.io.IOException;
import java.util.Locale;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Similar products, from the sessions in the tables of {@code analyze}. */
public final class Recommend extends Command<RecommendOptions> {
  public Recommend() {
    super(
        "recommend",
        RecommendOptions.class,
        "Lists the products that go with each product, from the sessions in the tables of analyze.",
        "--input=tables/ --output=tables/ --top=20 --holdout");
  }

  @Override
  protected void run(RecommendOptions options, Console console) throws IOException {
    RecommendSettings settings = RecommendSettings.of(options);
    try (RecommendJob job =
        new RecommendJob(settings.input(), settings.output(), settings.top(), options)) {
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      run(pipeline, job, console);
      RecommendCounts counts = job.counts();
      print(counts, console);
      if (settings.holdout() > 0 && counts.sessions() > 0) {
        holdOut(job, settings.holdout(), options, console);
      }
      String json = settings.json() ? ", and the JSON files in " + job.publishStaticFiles() : "";
      job.publish();
      console.print("\nThe table is in " + job.destination() + json);
    }
  }

  private static void holdOut(
      RecommendJob job, double share, PipelineOptions options, Console console) throws IOException {
    if (!job.canHoldOut(share)) {
      console.warn(
          "Too many sessions begin in the first minute, so --holdout has none to learn from. Check event_time, or lower --holdoutShare.");
      return;
    }
    Pipeline trial = Pipeline.create(options);
    job.addHoldoutTo(trial, share);
    run(trial, job, console);
    print(job.evaluation(), console);
  }

  private static void run(Pipeline pipeline, RecommendJob job, Console console) throws IOException {
    Progress progress = job.progress(console::progress);
    try (progress) {
      Engines.runToEnd(pipeline);
    }
  }

  private static void print(RecommendCounts counts, Console console) {
    console.print(
        String.format(
            Locale.ROOT,
            "Sessions with a product: %,d%nProducts: %,d%nRecommendations: %,d, of which %,d by popularity alone",
            counts.sessions(),
            counts.products(),
            counts.rows(),
            counts.popularRows()));
    if (counts.sessions() == 0) {
      console.warn(
          "No session has an event with a product_id, so the table is empty. Give analyze that column; ad clicks and impressions are in no session.");
    }
  }

  private static void print(Evaluation evaluation, Console console) {
    if (evaluation.steps() == 0) {
      console.warn(
          "No session that was held out has two products, so there is nothing to test on. Raise --holdoutShare.");
      return;
    }
    console.print(
        String.format(
            Locale.ROOT,
            "%nHeld out: %,d steps from one product to another, in the sessions from %s%n%-12s%16s%12s",
            evaluation.steps(),
            Micros.toInstant(evaluation.cutoff()),
            "",
            "hit rate at 20",
            "MRR at 20"));
    print("similarity", evaluation.similar(), console);
    print("popularity", evaluation.popular(), console);
  }

  private static void print(String ranking, Evaluation.Result result, Console console) {
    console.print(
        String.format(
            Locale.ROOT,
            "%-12s%16.3f%12.3f",
            ranking,
            result.hitRate(),
            result.meanReciprocalRank()));
  }
}
