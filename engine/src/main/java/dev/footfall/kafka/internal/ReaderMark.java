package dev.footfall.kafka.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.internal.StateVersions;
import java.util.List;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.kafka.common.TopicPartition;

/**
 * How far one reader has come, which is what a checkpoint holds of it. Times are in microseconds.
 *
 * @param watermark the reader's own, from which a partition that is added to it starts
 */
record ReaderMark(long watermark, List<Position> positions)
    implements UnboundedSource.CheckpointMark {
  static final ReaderMark START = new ReaderMark(Micros.EARLIEST, List.of());
  static final Codec<ReaderMark> CODEC = MarkCodec.INSTANCE;

  /**
   * A partition's place.
   *
   * @param next the offset to go on from
   * @param offers the topic's times since the partition fell silent, oldest first
   */
  record Position(TopicPartition partition, long next, long watermark, List<Offer> offers) {}

  /** The event time that a topic had reached, and when that was seen. */
  record Offer(long seen, long time) {}

  /** The group's offsets are committed when files are published, not here. */
  @Override
  public void finalizeCheckpoint() {}

  private enum MarkCodec implements Codec<ReaderMark> {
    INSTANCE;

    private static final int VERSION = 1;

    @Override
    public void encode(ReaderMark mark, Encoder out) {
      out.writeByte(VERSION);
      out.writeLong(mark.watermark());
      out.writeList(
          mark.positions(),
          position -> {
            out.writeString(PartitionRange.label(position.partition()));
            out.writeLong(position.next());
            out.writeLong(position.watermark());
            out.writeList(
                position.offers(),
                offer -> {
                  out.writeLong(offer.seen());
                  out.writeLong(offer.time());
                });
          });
    }

    @Override
    public ReaderMark decode(Decoder in) {
      StateVersions.check(in, VERSION);
      return new ReaderMark(
          in.readLong(),
          in.readList(
              position ->
                  new Position(
                      PartitionRange.idOf(position.readString()),
                      position.readLong(),
                      position.readLong(),
                      position.readList(offer -> new Offer(offer.readLong(), offer.readLong())))));
    }
  }
}
