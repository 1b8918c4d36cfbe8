package dev.footfall.stream.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Rejection;
import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.StateVersions;
import dev.footfall.folder.internal.Json;

/**
 * What one batch has for one bucket: a version, the earliest time in it, and then events, rejects
 * and tallies. Blocks cross the shuffle, and wait in the bucket's state as they are.
 */
final class BucketBlock {
  private static final int VERSION = 1;
  private static final int EVENT = 0;
  private static final int REJECTION = 1;
  private static final int TALLY = 2;

  private final Encoder out = new Encoder();
  private long earliest = Fold.END;

  /** Is shown what a block holds. */
  interface Handler {
    void event(long time, VisitorKey visitor, byte[] body);

    void rejection(Rejection rejection);

    void tally(Tally tally);
  }

  BucketBlock() {
    out.writeByte(VERSION);
    out.writeFixedLong(0);
  }

  void add(long time, VisitorKey visitor, byte[] body) {
    earliest = Math.min(earliest, time);
    out.writeByte(EVENT);
    out.writeLong(time);
    visitor.encode(out);
    out.writeBytes(body);
  }

  void add(Rejection rejection) {
    earliest = Long.MIN_VALUE;
    out.writeByte(REJECTION);
    Rejection.CODEC.encode(rejection, out);
  }

  void add(Tally tally) {
    earliest = Long.MIN_VALUE;
    out.writeByte(TALLY);
    out.writeString(Json.write(tally));
  }

  byte[] toBytes() {
    out.setFixedLong(1, earliest);
    return out.toByteArray();
  }

  /** Before which a block has nothing to fold; {@link Fold#END} if it is empty. */
  static long earliestIn(byte[] block) {
    Decoder in = new Decoder(block);
    StateVersions.check(in, VERSION);
    return in.readFixedLong();
  }

  static void read(byte[] block, Handler handler) {
    Decoder in = new Decoder(block);
    StateVersions.check(in, VERSION);
    in.skip(Long.BYTES);
    while (in.position() < block.length) {
      switch (in.readByte()) {
        case EVENT -> handler.event(in.readLong(), VisitorKey.decode(in), in.readBytes());
        case REJECTION -> handler.rejection(Rejection.CODEC.decode(in));
        default -> handler.tally(Json.read(in.readString(), Tally.class));
      }
    }
  }
}
