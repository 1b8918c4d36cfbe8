package dev.footfall.kafka.internal;

import com.google.common.collect.ImmutableMap;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * What one poll brought from one partition. Batches, not records, are the pipeline's elements, so
 * that a runner's cost per element is paid once for thousands. One with no entry only tells the
 * time. Times are in microseconds.
 *
 * @param edge whether it is the first since a launch, or the last of the run
 * @param next the offset to go on from
 * @param watermark the partition's, after the entries
 * @param drift how much time has passed while the whole topic was silent
 * @param ceiling beyond which the drift may not take the watermark
 */
public record RecordBatch(
    TopicPartition partition,
    Edge edge,
    long next,
    long watermark,
    long drift,
    long ceiling,
    List<Entry> entries) {
  public static final Codec<RecordBatch> CODEC = BatchCodec.INSTANCE;

  /** A batch's place among those of its partition. */
  public enum Edge {
    FIRST,
    NONE,
    LAST
  }

  /**
   * A record, and the partition's watermark just before it.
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
      Map<String, byte[]> headers) {}

  /** The partition's watermark after this batch, given the one before it. */
  long advance(long before) {
    long after = Math.max(before, watermark);
    return after == Micros.EARLIEST ? after : Math.max(after, Math.min(after + drift, ceiling));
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
      out.writeByte(batch.edge().ordinal());
      out.writeLong(batch.next());
      out.writeLong(batch.watermark());
      out.writeLong(batch.drift());
      out.writeLong(batch.ceiling());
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
          Edge.values()[in.readByte()],
          in.readLong(),
          in.readLong(),
          in.readLong(),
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
