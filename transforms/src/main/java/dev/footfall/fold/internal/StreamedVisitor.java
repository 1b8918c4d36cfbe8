package dev.footfall.fold.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.Fold;
import org.jspecify.annotations.Nullable;

/**
 * What a stream keeps for a visitor between timers, beside the events that wait.
 *
 * @param foldedTo the time, in microseconds, before which every event has been folded
 * @param due when the timer is to fire: at the earliest waiting event or the rules' deadline
 * @param rules what {@link RuleChain#save} wrote; empty before the first fold
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StreamedVisitor(long foldedTo, long due, byte[] rules) {
  public static final StreamedVisitor NEW =
      new StreamedVisitor(Long.MIN_VALUE, Fold.END, new byte[0]);

  private static final int VERSION = 1;

  public byte[] encode() {
    Encoder out = new Encoder();
    out.writeByte(VERSION);
    out.writeLong(foldedTo);
    out.writeLong(due);
    out.writeBytes(rules);
    return out.toByteArray();
  }

  /** Reads what {@link #encode} wrote; no bytes are a new visitor. */
  public static StreamedVisitor decode(byte @Nullable [] bytes) {
    if (bytes == null) {
      return NEW;
    }
    Decoder in = new Decoder(bytes);
    StateVersions.check(in, VERSION);
    return new StreamedVisitor(in.readLong(), in.readLong(), in.readBytes());
  }
}
