package dev.footfall.products.recommend.internal;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.Gather;
import dev.footfall.folder.internal.Json;
import dev.footfall.schema.internal.Table;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.values.PCollection;

/** The work of {@code recommend}: a pipeline that builds the table, and one that judges it. */
public final class RecommendJob implements Closeable {
  private static final long NO_CUTOFF = Long.MAX_VALUE;

  private final AnalyzedFolder folder;
  private final List<InputFile> events;
  private final Export export;
  private final int top;
  private final int bucketCount;
  private final Buckets buckets;
  private final String plan;
  private final Reports built;
  private final Reports judged;

  /** Checks the folder and lists its files. */
  public RecommendJob(String input, String output, int top, PipelineOptions options)
      throws IOException {
    this.folder = new AnalyzedFolder(input);
    this.events = folder.required(Table.EVENTS);
    this.export = Export.begin(Storage.folder(output) + "/recommendations", "recommendations");
    this.top = top;
    this.plan = export.newPath();
    this.built = new Reports(export.newPath());
    this.judged = new Reports(export.newPath());
    this.bucketCount = Buckets.countFor(AnalyzedFolder.bytesOf(events));
    this.buckets = new Buckets(bucketCount, options);
  }

  /** Where the table goes. */
  public String destination() {
    return export.folder();
  }

  /** Starts to report how far a pipeline has come. */
  public Progress progress(Consumer<String> line) {
    return new Progress(AnalyzedFolder.bytesOf(events), 2 * bucketCount, line);
  }

  /** Adds the steps that build the table from all sessions. */
  public void addTo(Pipeline pipeline) {
    findNeighbours(pipeline, NO_CUTOFF, plan)
        .apply(
            "Rank", new Gather<>(StringUtf8Coder.of(), new WriteRecommendations(export, plan, top)))
        .apply("Report", built);
  }

  /** Once that pipeline has finished, what it made. */
  public RecommendCounts counts() throws IOException {
    return Json.read(built.read().get(0), RecommendCounts.class);
  }

  /** Once that pipeline has found some sessions, whether any come before the latest share. */
  public boolean canHoldOut(double share) throws IOException {
    Plan found = Plan.read(plan);
    return found.cutoff(share) > found.startsByMinute().firstKey();
  }

  /**
   * Once that pipeline has found some sessions, adds to another the steps that learn from the
   * earlier ones, and are tried on the latest share of them.
   */
  public void addHoldoutTo(Pipeline pipeline, double share) throws IOException {
    long cutoff = Plan.read(plan).cutoff(share);
    String trial = export.newPath();
    findNeighbours(pipeline, cutoff, trial)
        .apply("Evaluate", new Gather<>(StringUtf8Coder.of(), new Evaluate(trial, cutoff)))
        .apply("Report", judged);
  }

  /** Once the holdout's pipeline has finished, its result. */
  public Evaluation evaluation() throws IOException {
    return Json.read(judged.read().get(0), Evaluation.class);
  }

  /** Writes a JSON file for each product, before {@link #publish}, and gives their folder. */
  public String publishStaticFiles() throws IOException {
    folder.checkUnchanged();
    String target = export.folder() + "-json";
    new StaticFiles(Storage.folder(target)).replaceFrom(counts().path());
    return target;
  }

  /** Replaces the earlier table. */
  public void publish() throws IOException {
    folder.checkUnchanged();
    export.publish(List.of(new Export.Part(counts().path(), 0, "", "parquet")));
  }

  @Override
  public void close() throws IOException {
    try (buckets) {
      export.discard();
    }
  }

  private PCollection<String> findNeighbours(Pipeline pipeline, long cutoff, String planFile) {
    List<ClickScan> scans = AnalyzedFolder.inTasks(events).stream().map(ClickScan::new).toList();
    int kept = Math.max(top, Similarity.NEIGHBOURS);
    return pipeline
        .apply("ListEvents", Spread.of(Buckets.Task.class, scans))
        .apply("ScanEvents", buckets.fill())
        .apply("GroupBySession", GroupByKey.create())
        .apply("GatherSessions", buckets.drain(new GatherSessions(export, cutoff)))
        .apply(
            "NumberProducts",
            new Gather<>(SerializableCoder.of(Buckets.Task.class), new PlanPairs(export, planFile)))
        .apply("SpreadChunks", Redistribute.arbitrarily())
        .apply("CountPairs", buckets.fill())
        .apply("GroupByProduct", GroupByKey.create())
        .apply("KeepNearest", buckets.drain(new KeepNearest(export, planFile, kept)));
  }
}
