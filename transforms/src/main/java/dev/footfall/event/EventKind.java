package dev.footfall.event;

import java.util.Locale;

/** What an event records. */
public enum EventKind {
  // Ordinals are stored: add new kinds at the end.
  PAGE_VIEW,
  PRODUCT_VIEW,
  PING,
  IMPRESSION,
  CLICK,
  CONVERSION,
  OTHER;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** The name in tables, such as {@code page_view}. */
  public String label() {
    return label;
  }

  /** Whether it happened on the site, as everything but an ad's impression or click does. */
  public boolean isOnSite() {
    return this != IMPRESSION && this != CLICK;
  }
}
