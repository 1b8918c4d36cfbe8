package dev.footfall.recordstream.internal;

import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.stream.internal.Publisher;
import dev.footfall.stream.internal.StreamCommit;
import dev.footfall.stream.internal.StreamPlan;
import java.io.IOException;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/**
 * Makes the shards' reports into numbered commits. With checkpoints it sends on those that wait to
 * be published. With none, a run that has an end publishes at its end, and any other at once.
 */
final class CommitFn extends DoFn<KV<Integer, String>, String> {
  private static final long serialVersionUID = 1;

  private final RecordJob job;

  @StateId("progress")
  @SuppressWarnings("unused") // Beam reads the specification.
  private final StateSpec<ValueState<String>> progressSpec = StateSpecs.value(StringUtf8Coder.of());

  CommitFn(RecordJob job) {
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
      OutputReceiver<String> out)
      throws IOException {
    RecordProgress progress = RecordProgress.decode(stored.read());
    progress.take(Json.read(arrived.getValue(), ShardReport.class));
    // A report with no file can wait for the end of its round.
    if (!progress.moves.isEmpty()
        || progress.uncommitted >= job.shards()
        || progress.hasEnded(job.shards())) {
      commit(progress, out);
    }
    stored.write(Json.write(progress));
  }

  private void commit(RecordProgress progress, OutputReceiver<String> out) throws IOException {
    Publisher publisher = job.publisher();
    if (job.folder().ending(job.run()).isPresent()) {
      publisher.completeEnding(); // The runner is retrying work that an ending has settled.
      return;
    }
    publisher.checkIsLatest();
    publisher.dropPublished(progress.pending, progress.commits);
    StreamPlan plan = job.folder().requiredPlan();
    if (progress.hasEnded(job.shards())) {
      progress.commit(plan);
      publisher.end(
          new StreamCommit.Ending(
              StreamCommit.Ending.VERSION, progress.pending, plan.horizon(), null));
    } else if (plan.checkpoints() != null) {
      progress.commit(plan);
      out.output(Json.write(progress.pending));
    } else if (!plan.reading().hasEnd()) {
      progress.commit(plan);
      publisher.publish(progress.pending);
    }
  }
}
