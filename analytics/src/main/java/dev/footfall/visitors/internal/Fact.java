package dev.footfall.visitors.internal;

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
  ACTIVITY,
  /** The year and revenue of a refund or amendment, which is in no session. */
  AMENDMENT
}
