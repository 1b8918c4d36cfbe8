package dev.footfall.kafka.internal;

import com.google.common.collect.ImmutableMap;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * What one poll brought from one partition. Batches, not records, are the pipeline's elements, so
 * that a runner's cost per element is paid once for thousands. One with no entry only tells how far
 * the partition has been read.
 *
 * @param isFirst whether it is the run's first of the partition
 * @param next the offset to go on from
 */
public record RecordBatch(
    TopicPartition partition, boolean isFirst, boolean isLast, long next, List<Entry> entries) {
  public static final Codec<RecordBatch> CODEC = BatchCodec.INSTANCE;

  /**
   * A record, and the partition's watermark just before it, in microseconds.
   *
   * @param timestampMillis Kafka's; negative if it has none
   * @param headers the last value of each; read only for a {@link ReadPlan#RAW} plan
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Entry(
      long offset,
      long watermark,
      byte @Nullable [] value,
      long timestampMillis,
      Map<String, byte[]> headers) {
    static Entry of(ConsumerRecord<byte[], byte[]> record, long watermark, boolean raw) {
      return new Entry(
          record.offset(),
          watermark,
          record.value(),
          record.timestamp(),
          raw ? headersOf(record) : Map.of());
    }

    private static Map<String, byte[]> headersOf(ConsumerRecord<byte[], byte[]> record) {
      Map<String, byte[]> headers = new TreeMap<>();
      record
          .headers()
          .forEach(header -> headers.compute(header.key(), (key, earlier) -> header.value()));
      return headers;
    }
  }

  byte[] toBytes() {
    Encoder out = new Encoder();
    CODEC.encode(this, out);
    return out.toByteArray();
  }

  /** Reads the values that {@link BatchingConsumer} gives. */
  public static final class FromBytes implements Deserializer<RecordBatch> {
    @Override
    public RecordBatch deserialize(String topic, byte[] bytes) {
      return CODEC.decode(new Decoder(bytes));
    }
  }

  private enum BatchCodec implements Codec<RecordBatch> {
    INSTANCE;

    @Override
    public void encode(RecordBatch batch, Encoder out) {
      out.writeString(batch.partition().topic());
      out.writeLong(batch.partition().partition());
      out.writeBoolean(batch.isFirst());
      out.writeBoolean(batch.isLast());
      out.writeLong(batch.next());
      out.writeList(
          batch.entries(),
          entry -> {
            byte[] value = entry.value();
            out.writeLong(entry.offset());
            out.writeLong(entry.watermark());
            out.writeBoolean(value != null);
            if (value != null) {
              out.writeBytes(value);
            }
            out.writeLong(entry.timestampMillis());
            out.writeList(
                entry.headers().entrySet(),
                header -> {
                  out.writeString(header.getKey());
                  out.writeBytes(header.getValue());
                });
          });
    }

    @Override
    public RecordBatch decode(Decoder in) {
      return new RecordBatch(
          new TopicPartition(in.readString(), in.readInt()),
          in.readBoolean(),
          in.readBoolean(),
          in.readLong(),
          in.readList(
              entry ->
                  new Entry(
                      entry.readLong(),
                      entry.readLong(),
                      entry.readBoolean() ? entry.readBytes() : null,
                      entry.readLong(),
                      ImmutableMap.copyOf(
                          entry.readList(
                              header -> Map.entry(header.readString(), header.readBytes()))))));
    }
  }
}
