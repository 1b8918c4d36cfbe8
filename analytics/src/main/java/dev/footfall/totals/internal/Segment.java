package dev.footfall.totals.internal;

import dev.footfall.event.EventKind;
import java.util.Locale;

/** A set of visitors that has a sketch for each day, whole and for each campaign. */
public enum Segment {
  SITE,
  IMPRESSION,
  CLICK,
  CONVERSION;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** The segment that an event of a kind puts its visitor in. */
  public static Segment of(EventKind kind) {
    return switch (kind) {
      case IMPRESSION -> IMPRESSION;
      case CLICK -> CLICK;
      default -> SITE;
    };
  }

  /** The name in the uniques table. */
  public String label() {
    return label;
  }

  /** The name of one campaign's part, as a query spells it: {@code click("spring")}. */
  public String label(String campaign) {
    return label() + "(\"" + campaign.replace("\\", "\\\\").replace("\"", "\\\"") + "\")";
  }
}
