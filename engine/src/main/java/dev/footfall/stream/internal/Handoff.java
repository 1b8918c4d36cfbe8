package dev.footfall.stream.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.Fold;
import dev.footfall.sort.internal.Block;

/**
 * An element of a stream's shuffle: a block of records, and how far its sender has come. A stage
 * waits for the one before it by these, and not by holding the watermark: what it hands on may be
 * older than the watermark that its run began with.
 *
 * @param sender a bucket of the stage before, or {@link #READER}
 * @param number counts that bucket's handoffs from 1, as they may overtake each other on the way
 * @param through the time that it has folded to; {@link Fold#END} once it has ended
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Handoff(int sender, long number, long through, byte[] block) {
  /** The sender of rows that come straight from the topic, for which the watermark speaks. */
  static final int READER = -1;

  static Handoff ofReader(Block block) {
    return new Handoff(READER, 0, 0, block.take());
  }

  byte[] encode() {
    Encoder out = new Encoder();
    out.writeLong(sender);
    out.writeLong(number);
    out.writeLong(through);
    out.writeBytes(block);
    return out.toByteArray();
  }

  static Handoff decode(byte[] bytes) {
    Decoder in = new Decoder(bytes);
    return new Handoff(in.readInt(), in.readLong(), in.readLong(), in.readBytes());
  }
}
