package dev.footfall.recordstream.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.folder.internal.Json;
import dev.footfall.kafka.internal.PartitionRange;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.RecordProbe;
import dev.footfall.kafka.internal.TopicSample;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.Objects;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Runs a splitter. Its values are blocks, with an empty note, and receipts, with an empty block.
 * Every shard gets a receipt for every batch, so each knows how far it has been sent the topic.
 */
final class DealFn extends DoFn<RecordBatch, KV<Integer, KV<String, byte[]>>> {
  private static final long serialVersionUID = 1;

  private final RecordJob job;
  private final RecordProcessor.Splitter splitter;
  private transient @Nullable TopicSample sample;

  DealFn(RecordJob job, RecordProcessor.Splitter splitter) {
    this.job = job;
    this.splitter = splitter;
  }

  @Setup
  public void setUp(PipelineOptions options) throws IOException {
    S3Clients.configure(options);
    job.publisher().checkIsLatest();
    splitter.open(job, options);
    RecordProbe probe = splitter.probe();
    sample = probe == null ? null : new TopicSample(probe);
  }

  @ProcessElement
  public void process(
      @Element RecordBatch batch,
      @Timestamp org.joda.time.Instant timestamp,
      OutputReceiver<KV<Integer, KV<String, byte[]>>> out)
      throws IOException {
    if (BeamTimes.toMicros(timestamp) == Fold.END) {
      return; // KafkaIO's restored reader says again that its partition has ended.
    }
    if (sample != null) {
      sample.watch(batch, job.folder());
    }
    RecordTally tally = new RecordTally();
    if (!batch.entries().isEmpty()) {
      splitter.split(batch, new Dealt(job.shards(), tally, out));
    }
    Metrics.counter("footfall", "read").inc(batch.entries().size());
    String partition = PartitionRange.label(batch.partition());
    String counted = Json.write(new Shard.Receipt(partition, batch.next(), tally));
    String plain = Json.write(new Shard.Receipt(partition, batch.next(), null));
    for (int shard = 0; shard < job.shards(); shard++) {
      out.output(KV.of(shard, KV.of(shard == 0 ? counted : plain, new byte[0])));
    }
  }

  @Teardown
  public void tearDown() throws IOException {
    splitter.close();
  }

  private record Dealt(
      int count, RecordTally tally, OutputReceiver<KV<Integer, KV<String, byte[]>>> out)
      implements RecordProcessor.Shards {
    @Override
    public void send(int shard, byte[] block) {
      checkArgument(block.length > 0, "a block is empty");
      out.output(KV.of(Objects.checkIndex(shard, count), KV.of("", block)));
    }
  }
}
