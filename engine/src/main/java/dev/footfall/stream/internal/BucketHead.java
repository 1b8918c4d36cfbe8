package dev.footfall.stream.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.internal.StateVersions;
import java.util.Map;
import java.util.TreeMap;

/** What a bucket knows of itself. It is small, as every block reads and writes it. */
final class BucketHead {
  private static final int VERSION = 2;

  /** How many flushes it has reported. */
  long flushes;

  /** When it last reported one, in milliseconds. */
  long reportedAt;

  /** How many times it has handed on to the next stage. */
  long handoffs;

  /** Whether the topic's end has come, so that only the stage before is still waited for. */
  boolean isAtEnd;

  final Senders senders = new Senders();

  /** Every event before this time has been folded. */
  long foldedTo = Micros.EARLIEST;

  /** Of the blocks that came since the last flush. */
  long newBytes;

  /** Of the events that the last flush left waiting, in the runner's state or in files. */
  long heldBytes;

  /** Of the blocks that the runner's state holds. */
  long blockBytes;

  /** How many files of waiting records it has written. */
  long spills;

  long keys;
  long keyBytes;

  /** For each local day, how many keys may yet add to its totals. */
  final Map<Integer, Long> openDays = new TreeMap<>();

  byte[] encode() {
    Encoder out = new Encoder();
    out.writeByte(VERSION);
    out.writeLong(flushes);
    out.writeLong(reportedAt);
    out.writeLong(handoffs);
    out.writeBoolean(isAtEnd);
    senders.encode(out);
    out.writeLong(foldedTo);
    out.writeLong(newBytes);
    out.writeLong(heldBytes);
    out.writeLong(keys);
    out.writeLong(keyBytes);
    out.writeList(
        openDays.entrySet(),
        day -> {
          out.writeLong(day.getKey());
          out.writeLong(day.getValue());
        });
    out.writeLong(blockBytes);
    out.writeLong(spills);
    return out.toByteArray();
  }

  static BucketHead decode(byte[] bytes) {
    Decoder in = new Decoder(bytes);
    StateVersions.check(in, VERSION);
    BucketHead head = new BucketHead();
    head.flushes = in.readLong();
    head.reportedAt = in.readLong();
    head.handoffs = in.readLong();
    head.isAtEnd = in.readBoolean();
    head.senders.restore(in);
    head.foldedTo = in.readLong();
    head.newBytes = in.readLong();
    head.heldBytes = in.readLong();
    head.keys = in.readLong();
    head.keyBytes = in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      head.openDays.put(in.readInt(), in.readLong());
    }
    head.blockBytes = in.readLong();
    head.spills = in.readLong();
    return head;
  }
}
