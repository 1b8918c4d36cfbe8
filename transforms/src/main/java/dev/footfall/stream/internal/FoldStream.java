package dev.footfall.stream.internal;

import dev.footfall.kafka.internal.RecordBatch;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;

/**
 * Turns batches of records into published tables. Checkpoints find each step's state by its name,
 * so the names must stay.
 */
public final class FoldStream extends PTransform<PCollection<RecordBatch>, PDone> {
  private static final long serialVersionUID = 1;

  private final StreamJob job;

  public FoldStream(StreamJob job) {
    this.job = job;
  }

  @Override
  public PDone expand(PCollection<RecordBatch> batches) {
    PCollection<String> commits =
        batches
            .apply("ParseIntoBuckets", ParDo.of(new SplitFn(job)))
            .setCoder(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()))
            .apply("FoldAndStage", ParDo.of(new BucketFn(job)))
            .setCoder(KvCoder.of(VarIntCoder.of(), StringUtf8Coder.of()))
            .apply("Gather", ParDo.of(new GatherFn(job)));
    if (batches.isBounded() == PCollection.IsBounded.UNBOUNDED) {
      commits.apply("Publish", ParDo.of(new PublishFn(job)));
    }
    return PDone.in(batches.getPipeline());
  }
}
