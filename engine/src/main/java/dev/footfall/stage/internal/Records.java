package dev.footfall.stage.internal;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.internal.KeyedEvents;
import dev.footfall.folder.internal.Json;
import dev.footfall.sort.internal.RecordCursor;

/**
 * The records that cross a stage's shuffle, wait in a stream, and fill state files. The first byte
 * is the section, so a sorted bucket gives its notes before any key. A key's record is:
 *
 * <pre>
 * the stage's section, the key's hash, the key, and then STATE and a {@link KeyState}, or
 * EVENT, an event's body, its visitor id unless that is the key, and a byte if it is provisional
 * </pre>
 *
 * Sorted, those come a key at a time: the state first, and then the events in order.
 */
public final class Records {
  /** A note for every bucket. */
  public static final int BROADCAST = 0;

  /** A note that says what reading found. */
  public static final int REPORT = 1;

  /** One of {@link RowNotes}. */
  public static final int REJECTION = 2;

  static final int STATE = 0;
  static final int EVENT = 1;

  /** A record that only makes its key take a turn. */
  private static final int WAKE = 2;

  private static final int FIRST_KEY_SECTION = 3;
  private static final ImmutableList<FoldKey> BY_SECTION =
      ImmutableList.of(FoldKey.VISITOR, FoldKey.ORDER, FoldKey.PERSON);

  private Records() {}

  /** Replaces what the encoder holds with the start of a key's record, and gives its hash. */
  @CanIgnoreReturnValue
  static long writeKey(FoldKey stage, Visitor key, Encoder out) {
    out.clear();
    out.writeByte(FIRST_KEY_SECTION + BY_SECTION.indexOf(stage));
    return KeyedEvents.writeKey(key, out);
  }

  /**
   * Ends a key's record with an event.
   *
   * @param provisional whether the stage before will send it again in the next run
   */
  static void writeEvent(FoldKey stage, Event event, boolean provisional, Encoder out) {
    out.writeByte(EVENT);
    KeyedEvents.writeEvent(stage, event, out);
    if (provisional) {
      out.writeBoolean(true);
    }
  }

  /** Reads an event, and leaves unread only the byte that marks it as provisional. */
  static Event readEvent(FoldKey stage, Visitor key, Decoder in) {
    return KeyedEvents.readEvent(stage, key, in);
  }

  /** The event of a record for which {@link #timeOf} gives a time. */
  public static Event eventOf(RecordCursor record) {
    Decoder in = afterHash(record);
    Visitor key = Visitor.CODEC.decode(in);
    in.skip(1);
    return readEvent(stageOf(record), key, in);
  }

  /** A record that makes a key take a turn, given the bytes that its records start with. */
  public static Encoder wake(byte[] keyBytes) {
    Encoder out = new Encoder();
    out.writeRaw(keyBytes, 0, keyBytes.length);
    out.writeByte(WAKE);
    return out;
  }

  /** A key's state as a record, likewise. */
  public static Encoder state(byte[] keyBytes, KeyState state) {
    Encoder out = new Encoder();
    out.writeRaw(keyBytes, 0, keyBytes.length);
    out.writeByte(STATE);
    state.encode(out);
    return out;
  }

  /** A note that holds JSON. */
  public static Encoder note(int section, Object value) {
    Encoder out = new Encoder();
    out.writeByte(section);
    out.writeString(Json.write(value));
    return out;
  }

  /** Reads what {@link #note} wrote. */
  public static <T> T readNote(RecordCursor record, Class<T> type) {
    return Json.read(new Decoder(record.array(), record.offset() + 1).readString(), type);
  }

  public static int sectionOf(RecordCursor record) {
    return record.array()[record.offset()];
  }

  public static boolean isOfAKey(RecordCursor record) {
    return sectionOf(record) >= FIRST_KEY_SECTION;
  }

  /** The stage of a key's record. */
  public static FoldKey stageOf(RecordCursor record) {
    return BY_SECTION.get(sectionOf(record) - FIRST_KEY_SECTION);
  }

  /** The hash of a key's record. */
  public static long hashOf(RecordCursor record) {
    return new Decoder(record.array(), record.offset() + 1).readFixedLong();
  }

  /** The time of an event's record; {@link Long#MIN_VALUE} for any other. */
  public static long timeOf(RecordCursor record) {
    if (!isOfAKey(record)) {
      return Long.MIN_VALUE;
    }
    Decoder in = afterHash(record);
    in.skip(in.readInt()); // The key's account,
    in.skip(in.readInt() + 1); // its id, and whether that is known.
    return in.readByte() == EVENT ? in.readFixedLong() ^ Long.MIN_VALUE : Long.MIN_VALUE;
  }

  static Decoder afterHash(RecordCursor record) {
    return new Decoder(record.array(), record.offset() + 1 + Long.BYTES);
  }
}
