package dev.footfall.recordstream.internal;

import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.stream.internal.PublishFn;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;

/**
 * Turns batches of records into published files, with one shuffle of blocks. Checkpoints find each
 * step's state by its name, so the names must stay.
 */
public final class ProcessRecords extends PTransform<PCollection<RecordBatch>, PDone> {
  private static final long serialVersionUID = 1;

  private final RecordJob job;
  private final transient RecordProcessor processor;

  public ProcessRecords(RecordJob job, RecordProcessor processor) {
    this.job = job;
    this.processor = processor;
  }

  @Override
  public PDone expand(PCollection<RecordBatch> batches) {
    PCollection<KV<Integer, KV<String, byte[]>>> dealt =
        batches
            .apply("Deal", ParDo.of(new DealFn(job, processor.splitter())))
            .setCoder(
                KvCoder.of(
                    VarIntCoder.of(), KvCoder.of(StringUtf8Coder.of(), ByteArrayCoder.of())));
    boolean streams = batches.isBounded() == PCollection.IsBounded.UNBOUNDED;
    PCollection<KV<Integer, String>> reports =
        streams
            ? dealt.apply("Stage", ParDo.of(new ShardFn(job, processor.stager())))
            : dealt
                .apply("Group", GroupByKey.create())
                .apply("Stage", ParDo.of(new WholeShardFn(job, processor.stager())));
    PCollection<String> commits =
        reports
            .setCoder(KvCoder.of(VarIntCoder.of(), StringUtf8Coder.of()))
            .apply("Commit", ParDo.of(new CommitFn(job)));
    if (streams) {
      commits.apply("Publish", ParDo.of(new PublishFn(job.publisher())));
    }
    return PDone.in(batches.getPipeline());
  }
}
