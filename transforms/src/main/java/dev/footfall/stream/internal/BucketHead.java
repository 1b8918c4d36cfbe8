package dev.footfall.stream.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.internal.StateVersions;
import java.util.Map;
import java.util.TreeMap;

/** What a bucket knows of itself. It is small, as every block reads and writes it. */
final class BucketHead {
  private static final int VERSION = 1;

  long flushes;

  /** Every event before this time has been folded. */
  long foldedTo = Micros.EARLIEST;

  /** Of the blocks that came since the last flush. */
  long newBytes;

  /** Of the events that the last flush left waiting. */
  long heldBytes;

  long visitors;
  long visitorBytes;

  /** For each local day, how many visitors may yet add to its totals. */
  final Map<Integer, Long> openDays = new TreeMap<>();

  byte[] encode() {
    Encoder out = new Encoder();
    out.writeByte(VERSION);
    out.writeLong(flushes);
    out.writeLong(foldedTo);
    out.writeLong(newBytes);
    out.writeLong(heldBytes);
    out.writeLong(visitors);
    out.writeLong(visitorBytes);
    out.writeList(
        openDays.entrySet(),
        day -> {
          out.writeLong(day.getKey());
          out.writeLong(day.getValue());
        });
    return out.toByteArray();
  }

  static BucketHead decode(byte[] bytes) {
    Decoder in = new Decoder(bytes);
    StateVersions.check(in, VERSION);
    BucketHead head = new BucketHead();
    head.flushes = in.readLong();
    head.foldedTo = in.readLong();
    head.newBytes = in.readLong();
    head.heldBytes = in.readLong();
    head.visitors = in.readLong();
    head.visitorBytes = in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      head.openDays.put(in.readInt(), in.readLong());
    }
    return head;
  }
}
