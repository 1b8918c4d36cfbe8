package dev.footfall.analysis.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import dev.footfall.folder.internal.Json;
import dev.footfall.sort.internal.RecordCursor;

/**
 * The records that cross {@code analyze}'s shuffle. The first byte is the section, so a bucket sees
 * all hour counts before any visitor. State files hold visitors' records just as they are:
 *
 * <pre>
 * VISITOR, hash of the visitor's key, visitor, STATE or EVENT, then a saved state or an event's body
 * </pre>
 *
 * Sorted, those come a visitor at a time: the state first, and then the events in order.
 */
public final class Records {
  static final int HOUR_COUNTS = 0;
  static final int INPUT_REPORT = 1;
  static final int REJECTION = 2;
  static final int VISITOR = 3;

  static final int STATE = 0;
  static final int EVENT = 1;

  /** Not the sampler's hash, or a small sample would crowd a few sort prefixes. */
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private Records() {}

  /** Replaces what the encoder holds with an event's record, and gives its hash. */
  static long writeEvent(Visitor visitor, Event event, Encoder out) {
    long hash = Hashes.of(visitor.key()) * MIX;
    out.clear();
    out.writeByte(VISITOR);
    out.writeFixedLong(hash);
    Visitor.CODEC.encode(visitor, out);
    out.writeByte(EVENT);
    EventCodec.encodeBody(event, out);
    return hash;
  }

  static Encoder json(int section, Object value) {
    Encoder out = new Encoder();
    out.writeByte(section);
    out.writeString(Json.write(value));
    return out;
  }

  /** The hash of a visitor's record. */
  static long hashOf(RecordCursor record) {
    return new Decoder(record.array(), record.offset() + 1).readFixedLong();
  }

  /** Whose a visitor's record is. */
  public static Visitor visitorOf(RecordCursor record) {
    return Visitor.CODEC.decode(afterHash(record));
  }

  static Decoder afterHash(RecordCursor record) {
    return new Decoder(record.array(), record.offset() + 1 + Long.BYTES);
  }
}
