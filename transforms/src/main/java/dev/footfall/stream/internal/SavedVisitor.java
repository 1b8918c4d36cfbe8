package dev.footfall.stream.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.fold.internal.StateVersions;
import java.util.List;

/**
 * A visitor between flushes.
 *
 * @param wake when the rules must next be told the time, even if no event comes
 * @param quiet whether the end of time would make them emit nothing
 * @param openDays the local days whose totals it would add to
 * @param rules what {@link RuleChain#save} wrote
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SavedVisitor(long wake, boolean quiet, List<Integer> openDays, byte[] rules) {
  private static final int VERSION = 1;

  byte[] encode() {
    Encoder out = new Encoder();
    out.writeByte(VERSION);
    out.writeLong(wake);
    out.writeBoolean(quiet);
    out.writeList(openDays, day -> out.writeLong(day));
    out.writeBytes(rules);
    return out.toByteArray();
  }

  static SavedVisitor decode(byte[] bytes) {
    Decoder in = new Decoder(bytes);
    StateVersions.check(in, VERSION);
    return new SavedVisitor(
        in.readLong(), in.readBoolean(), in.readList(Decoder::readInt), in.readBytes());
  }
}
