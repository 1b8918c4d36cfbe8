package dev.footfall.table.internal;

import java.util.Locale;

/** The tables of an output folder. */
public enum Table {
  EVENTS,
  SESSIONS,
  CONVERSIONS,
  ITEMS,
  ATTRIBUTION,
  TOUCHES,
  DAILY,
  HOURLY,
  CHANNELS,
  CAMPAIGNS,
  PRODUCT_STATS,
  UNIQUES,
  REJECTS;

  /** The name of its folder. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
