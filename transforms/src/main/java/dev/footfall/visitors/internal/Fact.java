package dev.footfall.visitors.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;

/**
 * The kinds of record that cross the shuffle. A record is its visitor, its kind, a key and a body,
 * so a visitor's purchases come first, by conversion, and then the activity, by time.
 */
enum Fact {
  /** An order of any product. */
  ORDER,
  /** A conversion id, and whether it is a line with the wanted product or the mark of a refund. */
  LINE,
  /** A time, and whether it is that of a section seen or of a session begun. */
  ACTIVITY;

  /** Starts a record, and gives the hash by which it meets the visitor's others. */
  long begin(String account, String visitorId, Encoder record) {
    long hash = Hashes.of(visitorId);
    record.clear();
    record.writeFixedLong(hash);
    record.writeString(account);
    record.writeString(visitorId);
    record.writeByte(ordinal());
    return hash;
  }
}
