package dev.footfall.stream.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/**
 * Makes the buckets' reports into numbered commits, and writes each day's totals once they are
 * final. With checkpoints it sends on the commits that wait to be published; with none, a crash
 * takes the whole run back, so it publishes at once.
 */
final class GatherFn extends DoFn<KV<Integer, String>, String> {
  private static final long serialVersionUID = 1;
  private static final String DAYS = "days";

  /** Merging sketches is slow, so totals are added up only when a day ends, or after so many. */
  private static final int MOST_UNMERGED = 256;

  private final StreamJob job;

  @StateId("progress")
  @SuppressWarnings("unused") // Beam reads the specifications.
  private final StateSpec<ValueState<String>> progressSpec = StateSpecs.value(StringUtf8Coder.of());

  @StateId("totals")
  @SuppressWarnings("unused")
  private final StateSpec<BagState<byte[]>> totalsSpec = StateSpecs.bag(ByteArrayCoder.of());

  GatherFn(StreamJob job) {
    this.job = job;
  }

  @Setup
  public void setUp(PipelineOptions options) {
    S3Clients.configure(options);
  }

  @ProcessElement
  public void process(
      @Element KV<Integer, String> arrived,
      @StateId("progress") ValueState<String> stored,
      @StateId("totals") BagState<byte[]> totals,
      OutputReceiver<String> out)
      throws IOException {
    RunProgress progress = RunProgress.decode(stored.read());
    if (stored.read() == null) {
      takeOver(progress, totals);
    }
    List<FlushReport> reports = progress.take(Json.read(arrived.getValue(), FlushReport.class));
    for (FlushReport report : reports) {
      if (!report.days().isEmpty()) {
        totals.add(report.totals());
        progress.unmerged++;
      }
    }
    // A report with no file can wait for the end of its round.
    if (reports.stream().anyMatch(report -> !report.files().isEmpty())
        || progress.uncommitted >= job.buckets()) {
      commit(reports, progress, totals, out);
    }
    stored.write(Json.write(progress));
  }

  private void commit(
      List<FlushReport> reports,
      RunProgress progress,
      BagState<byte[]> totals,
      OutputReceiver<String> out)
      throws IOException {
    Publisher publisher = job.publisher();
    if (job.folder().ending(job.run()).isPresent()) {
      publisher.completeEnding(); // The runner is retrying work that an ending has settled.
      return;
    }
    publisher.checkIsLatest();
    publisher.dropPublished(progress.pending, progress.commits);
    Staging staging = job.staging(DAYS + "-" + ++progress.commits);
    List<StagedFile> moves = new ArrayList<>(writeDays(progress, totals, staging));
    List<String> spent = new ArrayList<>(moves.isEmpty() ? List.of() : List.of(staging.folder()));
    for (FlushReport report : reports) {
      moves.addAll(report.files());
      spent.add(report.staging());
    }
    StreamPlan plan = job.folder().requiredPlan();
    StreamManifest manifest = progress.manifest(plan);
    progress.pending.add(new StreamCommit(moves, spent, manifest));
    progress.uncommitted = 0;

    if (progress.ended.size() == job.buckets()) {
      long openDuplicates =
          progress.ended.values().stream().mapToLong(FlushReport.Last::openDuplicates).sum();
      publisher.end(
          new StreamCommit.Ending(
              StreamCommit.Ending.VERSION, progress.pending, progress.horizon(), openDuplicates));
    } else if (plan.checkpoints() == null) {
      publisher.publish(progress.pending);
    } else {
      out.output(Json.write(progress.pending));
    }
    Metrics.gauge("footfall", "watermarkMillis")
        .set(progress.watermark(job.buckets()) / BeamTimes.MILLI);
    Metrics.gauge("footfall", "visitors").set(manifest.state().visitors());
  }

  /** Starts from the totals that the run before left open. */
  private void takeOver(RunProgress progress, BagState<byte[]> totals) throws IOException {
    Optional<String> earlier = job.handedOver(DAYS);
    if (earlier.isPresent()) {
      DayLedger days = new DayLedger();
      StateFiles.read(earlier.get(), record -> days.add(record.decoder().readBytes()));
      totals.add(days.encode());
      progress.days.addAll(days.days());
    }
  }

  /** Stages the days that are final; and at the run's end the rest, as state and as open rows. */
  private List<StagedFile> writeDays(RunProgress progress, BagState<byte[]> totals, Staging staging)
      throws IOException {
    long watermark = progress.watermark(job.buckets());
    Predicate<Integer> isFinal =
        day -> Horizons.isOverBy(day, watermark) && !progress.holdsOpen(day);
    boolean atEnd = progress.ended.size() == job.buckets();
    if (!atEnd && progress.unmerged < MOST_UNMERGED && progress.days.stream().noneMatch(isFinal)) {
      return List.of();
    }
    DayLedger days = new DayLedger();
    for (byte[] part : totals.read()) {
      days.add(part);
    }
    List<StagedFile> files = new ArrayList<>();
    try (TableWriter writer = new TableWriter(staging, DAYS, job.analysis().schemas())) {
      days.write(isFinal, /* open= */ false, job, writer);
      if (atEnd) {
        files.add(handOver(days, staging));
        for (FlushReport.Last last : progress.ended.values()) {
          days.add(last.openTotals());
        }
        days.write(day -> true, /* open= */ true, job, writer);
      }
      files.addAll(writer.finish());
    }
    totals.clear();
    totals.add(days.encode());
    progress.days.retainAll(days.days());
    progress.unmerged = 0;
    return files;
  }

  private StagedFile handOver(DayLedger days, Staging staging) throws IOException {
    StagedFile file = job.handOver(staging, DAYS);
    Encoder record = new Encoder();
    record.writeBytes(days.encode());
    try (RecordWriter out = StateFiles.create(staging.resolve(file.from()))) {
      out.add(record);
    }
    return file;
  }
}
