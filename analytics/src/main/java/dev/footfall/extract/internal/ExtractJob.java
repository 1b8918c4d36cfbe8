package dev.footfall.extract.internal;

import com.google.common.collect.Lists;
import dev.footfall.export.internal.Export;
import dev.footfall.folder.internal.Json;
import dev.footfall.format.internal.InputPlanner;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.Workload;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.S3Clients;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * The work of {@code extract}. Hits are shuffled only when they must be: by visitor for session
 * ids, and by key for a join.
 */
public final class ExtractJob implements Closeable {
  private static final int REJECTS_ALWAYS_ALLOWED = 100;

  /** How many times its size a compressed outside table may come to as records. */
  private static final int OUTSIDE_GROWTH = 3;

  private final Extraction extraction;
  private final Export export;
  private final List<FeedFile> feeds = new ArrayList<>();
  private final long inputBytes;
  private final int bucketCount;
  private final Reports reports;
  private final Buckets buckets;

  /** Lists the input's files, and cuts the large ones into parts if it may. */
  public ExtractJob(
      List<String> inputs,
      String output,
      Extraction extraction,
      boolean mayCut,
      PipelineOptions options,
      Consumer<String> warnings)
      throws IOException {
    this.extraction = extraction;
    this.export = Export.begin(output, "extract");
    List<PlannedInput> planned = InputPlanner.plan(inputs, extraction.readerFlags(), warnings);
    long feedBytes = planned.stream().mapToLong(input -> input.file().size()).sum();
    Workload work = new Workload(planned.size(), feedBytes, Buckets.workers(options));
    for (PlannedInput input : planned) {
      // Each part becomes a file, so they are larger than those of analyze.
      List<FilePart> parts = mayCut ? work.cutterOf(input).cut(4 * work.taskBytes()) : List.of();
      if (parts.size() > 1) {
        parts.forEach(
            part -> feeds.add(new FeedFile(input, part, feeds.size(), extraction, export)));
      } else {
        feeds.add(new FeedFile(input, null, feeds.size(), extraction, export));
      }
    }
    feeds.sort(Comparator.comparingLong(FeedFile::bytes).reversed());
    OutsideTable outside = extraction.outside();
    long outsideBytes = outside == null ? 0 : outside.file().size();
    this.inputBytes = feedBytes + outsideBytes;
    this.bucketCount =
        Buckets.countFor(
            (long) (feedBytes * extraction.sampler().share()) + OUTSIDE_GROWTH * outsideBytes);
    this.reports = new Reports(export.newPath());
    this.buckets = new Buckets(bucketCount, options);
  }

  /** Where the files go. */
  public String destination() {
    return export.folder();
  }

  /** Starts to report how far the work has come. */
  public Progress progress(Consumer<String> line) {
    return new Progress(inputBytes, bucketCount, line);
  }

  /** Adds the job's steps. */
  public void addTo(Pipeline pipeline) {
    OutsideTable outside = extraction.outside();
    PCollection<String> tallies;
    if (outside != null) {
      tallies = join(pipeline, outside);
    } else if (extraction.needsSessions()) {
      tallies = nameSessions(pipeline);
    } else {
      tallies =
          pipeline
              .apply("ListFeed", Spread.of(FeedFile.class, feeds))
              .apply("Write", ParDo.of(new WriteFn()));
    }
    tallies.apply("Report", reports);
  }

  /**
   * Once the pipeline has finished, replaces the earlier extract, unless a file's parts leave a
   * doubt.
   */
  public Optional<Tally> publish() throws IOException {
    Tally total = new Tally();
    if (!feeds.isEmpty() || extraction.outside() != null) {
      reports.read().forEach(total::add);
    }
    if (total.leavesADoubt()) {
      return Optional.empty();
    }
    long rejected = total.get(Tally.Count.REJECTED);
    long read = total.get(Tally.Count.READ);
    if (rejected > extraction.maxRejectShare() * read
        && (rejected > REJECTS_ALWAYS_ALLOWED || rejected == read)) {
      throw new UnusableInputException(
          "%,d of %,d rows cannot be read, such as %s. Correct the input, or raise --maxRejectShare."
              .formatted(rejected, read, total.firstReject().orElseThrow()));
    }
    if (total.get(Tally.Count.WRITTEN) == 0) {
      try (ExtractFile empty = new ExtractFile(extraction, export, 0, total)) {
        empty.open();
      }
    }
    export.publish(total.parts());
    return Optional.of(total);
  }

  @Override
  public void close() throws IOException {
    try (buckets) {
      export.discard();
    }
  }

  private PCollection<String> nameSessions(Pipeline pipeline) {
    return pipeline
        .apply(
            "ListFeed",
            Spread.of(Buckets.Task.class, Lists.transform(feeds, SessionNaming.Send::new)))
        .apply("ReadHits", buckets.fill())
        .apply("GroupByVisitor", GroupByKey.create())
        .apply("NameSessions", buckets.drain(new SessionNaming(extraction, export)));
  }

  private PCollection<String> join(Pipeline pipeline, OutsideTable outside) {
    List<Buckets.Task> sides = new ArrayList<>(List.of(new Join.SendOutside(outside)));
    if (!extraction.needsSessions()) {
      feeds.forEach(feed -> sides.add(new Join.SendHits(feed)));
    }
    PCollection<Buckets.Task> tasks =
        pipeline.apply("ListSides", Spread.of(Buckets.Task.class, sides));
    if (extraction.needsSessions()) {
      PCollection<Buckets.Task> spools =
          nameSessions(pipeline)
              .apply("ListSpools", ParDo.of(new SpoolFn()))
              .setCoder(tasks.getCoder());
      tasks = PCollectionList.of(tasks).and(spools).apply("BothSides", Flatten.pCollections());
    }
    return tasks
        .apply("ReadSides", buckets.fill())
        .apply("GroupByJoinKey", GroupByKey.create())
        .apply("Join", buckets.drain(new Join(extraction, export)));
  }

  private static final class WriteFn extends DoFn<FeedFile, String> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element FeedFile feed, PipelineOptions options, OutputReceiver<String> out)
        throws IOException {
      S3Clients.configure(options);
      Tally tally = new Tally();
      try (HitOutput file =
          new ExtractFile(feed.extraction(), feed.export(), feed.order(), tally)) {
        feed.read(tally, (values, event, excluded) -> file.add(values));
      }
      out.output(tally.encode());
    }
  }

  private static final class SpoolFn extends DoFn<String, Buckets.Task> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element String spool, OutputReceiver<Buckets.Task> out) {
      out.output(Json.read(spool, Spool.class));
    }
  }
}
