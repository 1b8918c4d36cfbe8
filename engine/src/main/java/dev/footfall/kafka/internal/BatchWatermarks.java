package dev.footfall.kafka.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.BeamTimes;
import java.util.Optional;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.io.kafka.TimestampPolicy;
import org.apache.beam.sdk.io.kafka.TimestampPolicyFactory;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.kafka.common.TopicPartition;
import org.joda.time.Instant;

/**
 * For a run that {@link ReadPlan#usesKafkaIo}, which has no event time: a partition's watermark
 * only tells whether it has ended.
 */
final class BatchWatermarks extends TimestampPolicy<byte[], RecordBatch> {
  private long watermark;

  /** Checkpoints hold it, so its name must stay. */
  enum Factory implements TimestampPolicyFactory<byte[], RecordBatch> {
    INSTANCE;

    @Override
    public BatchWatermarks createTimestampPolicy(
        TopicPartition partition, Optional<Instant> restored) {
      return new BatchWatermarks(restored.map(BeamTimes::toMicros).orElse(Micros.EARLIEST));
    }
  }

  private BatchWatermarks(long watermark) {
    this.watermark = watermark;
  }

  @Override
  public Instant getTimestampForRecord(
      PartitionContext context, KafkaRecord<byte[], RecordBatch> record) {
    Instant before = BeamTimes.toInstant(watermark);
    if (record.getKV().getValue().isLast()) {
      watermark = Fold.END;
    }
    return before;
  }

  @Override
  public Instant getWatermark(PartitionContext context) {
    return watermark == Fold.END
        ? BoundedWindow.TIMESTAMP_MAX_VALUE
        : BeamTimes.toInstant(watermark);
  }
}
