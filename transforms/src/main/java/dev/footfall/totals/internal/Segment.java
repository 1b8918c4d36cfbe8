package dev.footfall.totals.internal;

import java.util.Locale;

/** A set of visitors that has a sketch for each day. */
public enum Segment {
  SITE,
  IMPRESSION,
  CLICK,
  CONVERSION;

  /** The name in the uniques table. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
