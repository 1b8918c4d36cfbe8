package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.engine.internal.Driver;
import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.TopicSample;
import dev.footfall.kafka.internal.Topics;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.StageWriter;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.sql.Timestamp;
import java.util.HashSet;
import java.util.Set;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.kafka.common.errors.TimeoutException;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** The step that runs a {@link TopicAdmission}. */
final class ParseFn extends DoFn<RecordBatch, KV<Integer, byte[]>> {
  private static final long serialVersionUID = 1;

  private final StreamJob job;
  private transient @Nullable TopicAdmission admission;

  /** Where the blocks of the current batch go. */
  private transient StageWriter.@Nullable Target target;

  /** The topics that are known to have a record that parses. */
  private transient @Nullable Set<String> readable;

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
    admission = new TopicAdmission(job.context(), job.folder().reading().format(), stages);
    readable = new HashSet<>();
  }

  @ProcessElement
  public void process(
      @Element RecordBatch batch, @Timestamp Instant timestamp, MultiOutputReceiver out)
      throws IOException {
    long watermark = BeamTimes.toMicros(timestamp);
    if (watermark == Fold.END) {
      return; // A restored reader says again that its partition has ended.
    }
    target =
        (stage, bucket, block) ->
            out.get(Driver.tagOf(stage)).output(KV.of(bucket, Handoff.ofReader(block).encode()));
    TopicTally tally = requireNonNull(admission).admit(batch, watermark);
    RunCounts counts = tally.counts();
    if (counts.read() > 0 && job.context().plan().maxRejectShare() < 1) {
      checkReadable(batch.partition().topic(), counts);
    }
    Metrics.counter("footfall", "read").inc(counts.read());
    Metrics.counter("footfall", "excluded").inc(counts.excluded());
    Metrics.counter("footfall", "rejected").inc(counts.rejected());
    Metrics.counter("footfall", "late").inc(tally.rejectedAs(RejectReason.LATE));
  }

  /** The topic may have been empty when the command checked it. */
  private void checkReadable(String topic, RunCounts counts) throws IOException {
    Set<String> known = requireNonNull(readable);
    if (counts.rejected() < counts.read()) {
      known.add(topic);
    } else if (!known.contains(topic)) {
      ReadPlan plan = job.folder().reading();
      try (Topics topics = new Topics(plan.brokers())) {
        if (TopicSample.check(topics, plan, topic)) {
          known.add(topic);
        }
      } catch (TimeoutException e) {
        // A running job waits for its brokers. The next batch asks again.
      }
    }
  }
}
