package dev.footfall.stream.internal;

import dev.footfall.fold.FoldKey;
import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
    StreamDays days = new StreamDays(job, progress, totals);
    if (stored.read() == null) {
      progress.tally.duplicates -= job.context().base().countedDuplicates();
      days.addKept();
    }
    List<FlushReport> reports = progress.take(Json.read(arrived.getValue(), FlushReport.class));
    reports.stream().flatMap(report -> Stream.ofNullable(report.sums())).forEach(days::add);
    // A last report with no file can wait for the other buckets to end.
    if (reports.stream().anyMatch(report -> !report.files().isEmpty() || report.last() == null)
        || progress.ended.size() == job.allBuckets()) {
      commit(reports, progress, days, out);
    }
    stored.write(Json.write(progress));
  }

  private void commit(
      List<FlushReport> reports, RunProgress progress, StreamDays days, OutputReceiver<String> out)
      throws IOException {
    Publisher publisher = job.publisher();
    if (job.folder().ending(job.run()).isPresent()) {
      publisher.completeEnding(); // The runner is retrying work that an ending has settled.
      return;
    }
    publisher.checkIsLatest();
    publisher.dropPublished(progress.pending, progress.commits);
    StreamPlan plan = job.folder().requiredPlan();
    Staging staging = job.staging("days-" + ++progress.commits);
    StreamDays.End end = progress.ended.size() == job.allBuckets() ? days.end(staging, plan) : null;
    List<StagedFile> moves =
        new ArrayList<>(end == null ? days.closeFinalDays(staging) : end.files());
    List<String> spent = new ArrayList<>(moves.isEmpty() ? List.of() : List.of(staging.folder()));
    for (FlushReport report : reports) {
      moves.addAll(report.files());
      spent.addAll(report.spills());
      // A last flush's folder holds its state too, which is published only as the run ends.
      if (report.last() == null) {
        spent.add(report.staging());
      }
    }
    StreamManifest manifest = progress.manifest(plan, job.context());
    progress.pending.add(new StreamCommit(moves, spent, manifest));

    if (end != null) {
      publisher.end(
          new StreamCommit.Ending(
              StreamCommit.Ending.VERSION, progress.pending, progress.horizon(), end.ledger()));
    } else if (plan.checkpoints() == null) {
      publisher.publish(progress.pending);
    } else {
      out.output(Json.write(progress.pending));
    }
    Metrics.gauge("footfall", "watermarkMillis")
        .set(progress.foldedTo(FoldKey.VISITOR, job.context()) / BeamTimes.MILLI);
    Metrics.gauge("footfall", "visitors").set(manifest.state().visitors());
  }
}
