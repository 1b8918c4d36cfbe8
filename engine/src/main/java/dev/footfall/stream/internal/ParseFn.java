package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.engine.internal.Driver;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.kafka.internal.FormatProbe;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.TopicSample;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.StageWriter;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** The step that runs a {@link TopicAdmission}. */
final class ParseFn extends DoFn<RecordBatch, KV<Integer, byte[]>> {
  private static final long serialVersionUID = 1;

  private final StreamJob job;
  private transient @Nullable TopicAdmission admission;

  /** Where the blocks of the current batch go. */
  private transient StageWriter.@Nullable Target target;

  private transient @Nullable TopicSample sample;

  ParseFn(StreamJob job) {
    this.job = job;
  }

  @Setup
  public void setUp(PipelineOptions options) throws IOException {
    S3Clients.configure(options);
    job.publisher().checkIsLatest();
    StageWriter stages =
        new StageWriter(
            job.context(),
            (stage, bucket, block) -> requireNonNull(target).send(stage, bucket, block));
    ReadPlan plan = job.folder().reading();
    admission = new TopicAdmission(job.context(), plan, stages);
    if (job.context().plan().maxRejectShare() < 1) {
      sample = new TopicSample(new FormatProbe(plan.format()));
    }
  }

  @ProcessElement
  public void process(@Element RecordBatch batch, MultiOutputReceiver out) throws IOException {
    if (sample != null) {
      sample.watch(batch, job.folder());
    }
    target =
        (stage, bucket, block) ->
            out.get(Driver.tagOf(stage)).output(KV.of(bucket, Handoff.ofReader(block).encode()));
    TopicTally tally = requireNonNull(admission).admit(batch);
    RunCounts counts = tally.counts();
    Metrics.counter("footfall", "read").inc(counts.read());
    Metrics.counter("footfall", "excluded").inc(counts.excluded());
    Metrics.counter("footfall", "rejected").inc(counts.rejected());
    Metrics.counter("footfall", "late").inc(tally.rejectedAs(RejectReason.LATE));
  }
}
