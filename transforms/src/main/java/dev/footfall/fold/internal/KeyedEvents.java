package dev.footfall.fold.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import dev.footfall.fold.FoldKey;

/**
 * The bytes of a key, and of an event under it. Every driver sorts these, so rules see the same
 * order in all of them.
 */
public final class KeyedEvents {
  /** Not the sampler's hash, or a small sample would crowd a few sort prefixes. */
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private KeyedEvents() {}

  /** The key of an event that has been sent to a stage. */
  public static Visitor keyOf(FoldKey stage, Event event) {
    Visitor key = stage.of(event);
    checkState(key != null, "the stage by %s was sent an event with no such id", stage);
    return key;
  }

  /** Appends a key's hash, in eight bytes, and the key. Gives the hash. */
  public static long writeKey(Visitor key, Encoder out) {
    int start = out.size();
    out.writeFixedLong(0);
    Visitor.CODEC.encode(key, out);
    // The id is hashed where it now lies, after the account, and is not encoded again.
    Decoder written = new Decoder(out.array(), start + Long.BYTES);
    written.skip(written.readInt());
    int length = written.readInt();
    long hash = Hashes.of(out.array(), written.position(), length) * MIX;
    out.setFixedLong(start, hash);
    return hash;
  }

  /** Reads what {@link #writeKey} wrote. */
  public static Visitor readKey(Decoder in) {
    in.skip(Long.BYTES);
    return Visitor.CODEC.decode(in);
  }

  /** Appends an event's body, and its visitor id unless that is the key. */
  public static void writeEvent(FoldKey stage, Event event, Encoder out) {
    EventCodec.encodeBody(event, out);
    if (stage != FoldKey.VISITOR) {
      out.writeString(event.visitorId());
    }
  }

  /** Reads what {@link #writeEvent} wrote. */
  public static Event readEvent(FoldKey stage, Visitor key, Decoder in) {
    Event event = EventCodec.decodeBody(key, in);
    return stage == FoldKey.VISITOR ? event : event.withVisitorId(in.readNullableString());
  }
}
