package dev.footfall.stage.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.internal.RuleChain;
import java.util.List;

/**
 * What is kept of one key between runs, or between a stream's flushes.
 *
 * @param wake the rules need not be told the time before this
 * @param quiet whether the end of time would make them emit nothing
 * @param openDuplicates how many of the events past the horizon were already counted as duplicates
 * @param rules what {@link RuleChain#save} wrote
 * @param openDays in a running stream, the local days whose totals the rules may yet add to
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and made for every key.
public record KeyState(
    long wake, boolean quiet, long openDuplicates, byte[] rules, List<Integer> openDays) {

  public void encode(Encoder out) {
    out.writeLong(wake);
    out.writeBoolean(quiet);
    out.writeLong(openDuplicates);
    out.writeBytes(rules);
    if (!openDays.isEmpty()) {
      out.writeList(openDays, day -> out.writeLong(day));
    }
  }

  /** Reads a state that reaches to a position. */
  public static KeyState decode(Decoder in, int end) {
    return new KeyState(
        in.readLong(),
        in.readBoolean(),
        in.readLong(),
        in.readBytes(),
        in.position() < end ? in.readList(Decoder::readInt) : List.of());
  }
}
