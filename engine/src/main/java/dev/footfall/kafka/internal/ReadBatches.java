package dev.footfall.kafka.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.footfall.codec.CodecCoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a plan's partitions as batches of records, with watermarks in event time. */
public final class ReadBatches extends PTransform<PBegin, PCollection<RecordBatch>> {
  private static final long serialVersionUID = 1;

  private final ReadPlan.Source source;
  private final transient ReadPlan plan;
  private final boolean bounded;

  private ReadBatches(ReadPlan.Source source, ReadPlan plan, boolean bounded) {
    this.source = source;
    this.plan = plan;
    this.bounded = bounded;
  }

  /** As a stream, which ends only if the plan does. */
  public static ReadBatches unbounded(ReadPlan.Source source, ReadPlan plan) {
    return new ReadBatches(source, plan, /* bounded= */ false);
  }

  /** As a batch, for a runner that cannot stream. The plan must have an end. */
  public static ReadBatches bounded(ReadPlan.Source source, ReadPlan plan) {
    checkArgument(plan.hasEnd(), "a bounded read needs end offsets");
    return new ReadBatches(source, plan, /* bounded= */ true);
  }

  @Override
  public PCollection<RecordBatch> expand(PBegin begin) {
    Coder<RecordBatch> coder = CodecCoder.of(RecordBatch.CODEC);
    if (bounded) {
      return begin
          .apply("Partitions", Spread.of(PartitionRange.class, plan.partitions()))
          .apply("Read", ParDo.of(new ReadRangeFn(source)))
          .setCoder(coder);
    }
    PCollection<RecordBatch> batches =
        begin
            .apply("Polls", Read.from(new TopicSource(source, 0, plan.initial())))
            .apply("Batches", Flatten.iterables());
    return plan.usesKafkaIo()
        ? PCollectionList.of(batches)
            .and(readByKafkaIo(begin, coder))
            .apply("Both", Flatten.pCollections())
        : batches;
  }

  private PCollection<RecordBatch> readByKafkaIo(PBegin begin, Coder<RecordBatch> coder) {
    S3Options s3 = begin.getPipeline().getOptions().as(S3Options.class);
    return begin
        .apply(
            "Kafka",
            KafkaIO.<byte[], RecordBatch>read()
                .withBootstrapServers(plan.brokers().servers())
                .withTopicPartitions(new ArrayList<>(plan.initialIds()))
                .withKeyDeserializer(ByteArrayDeserializer.class)
                .withValueDeserializerAndCoder(RecordBatch.FromBytes.class, coder)
                .withConsumerFactoryFn(
                    new BatchingConsumer.Factory(source, s3.getEndpoint(), s3.getAwsRegion().id()))
                .withTimestampPolicyFactory(BatchWatermarks.Factory.INSTANCE))
        .apply(
            "Values",
            MapElements.into(TypeDescriptor.of(RecordBatch.class))
                .via(record -> record.getKV().getValue()))
        .setCoder(coder);
  }

  private static final class ReadRangeFn extends DoFn<PartitionRange, RecordBatch> {
    private static final long serialVersionUID = 1;
    private static final Duration LONGEST_STALL = Duration.ofMinutes(2);

    private final ReadPlan.Source source;

    ReadRangeFn(ReadPlan.Source source) {
      this.source = source;
    }

    @ProcessElement
    public void process(
        @Element PartitionRange range, PipelineOptions options, OutputReceiver<RecordBatch> out)
        throws IOException {
      S3Clients.configure(options);
      try (Fetcher fetcher = new Fetcher(source.reading())) {
        fetcher.begin(range, Micros.EARLIEST);
        for (Instant heard = Instant.now(); heard.plus(LONGEST_STALL).isAfter(Instant.now()); ) {
          for (RecordBatch batch : fetcher.poll(Micros.of(Instant.now()))) {
            out.output(batch);
            heard = Instant.now();
            if (batch.isLast()) {
              return;
            }
          }
        }
      }
      throw new IOException("Kafka stopped sending " + PartitionRange.label(range.id()));
    }
  }
}
