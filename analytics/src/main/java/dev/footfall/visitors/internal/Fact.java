package dev.footfall.visitors.internal;

/**
 * The kinds of record that cross the shuffle. A record is its visitor, its kind, a key and a body,
 * so a visitor's purchases come first, by conversion, and then the activity, by time. For a table
 * per person, the records of sessions and conversions end with that person.
 */
enum Fact {
  /** An order of any product. */
  ORDER,
  /**
   * A conversion id, and whether it is a line with the wanted product or the conversion's own mark,
   * which says whether it is a refund.
   */
  LINE,
  /** A time, and whether it is that of a section seen or of a session begun. */
  ACTIVITY,
  /** The year, orders and revenue of a conversion that is in no session, such as a refund. */
  SESSIONLESS,
  /** One of a person's visitor ids. */
  DEVICE
}
