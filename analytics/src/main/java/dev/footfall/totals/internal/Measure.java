package dev.footfall.totals.internal;

import java.util.Locale;

/** What the campaigns and product_stats tables add up. Ordinals are stored. */
enum Measure {
  VIEWS,
  IMPRESSIONS,
  CLICKS,
  COST,
  CONVERSIONS,
  CLICK_CONVERSIONS,
  VIEW_CONVERSIONS,
  UNITS,
  REVENUE,
  CLICK_REVENUE,
  VIEW_REVENUE;

  String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it is kept in millionths. */
  boolean isDecimal() {
    return switch (this) {
      case COST, UNITS, REVENUE, CLICK_REVENUE, VIEW_REVENUE -> true;
      default -> false;
    };
  }
}
