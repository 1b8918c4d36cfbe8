package dev.footfall.session;

/** What holds a session's events together. */
public enum SessionBasis {
  /** The source's visit or session id where a row has one, and otherwise the gap. */
  SOURCE,
  /** The gap alone. */
  GAP
}
