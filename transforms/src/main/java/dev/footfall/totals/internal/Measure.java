package dev.footfall.totals.internal;

import com.google.common.collect.ImmutableList;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import java.util.Locale;

/** What the campaigns and product_stats tables add up. Ordinals are stored. */
public enum Measure {
  VIEWS(ColumnType.LONG),
  IMPRESSIONS(ColumnType.LONG),
  CLICKS(ColumnType.LONG),
  COST(ColumnType.DECIMAL),
  CONVERSIONS(ColumnType.LONG),
  CLICK_CONVERSIONS(ColumnType.LONG),
  VIEW_CONVERSIONS(ColumnType.LONG),
  UNITS(ColumnType.DECIMAL),
  REVENUE(ColumnType.DECIMAL),
  CLICK_REVENUE(ColumnType.DECIMAL),
  VIEW_REVENUE(ColumnType.DECIMAL);

  public static final ImmutableList<Measure> OF_CAMPAIGNS =
      ImmutableList.of(
          IMPRESSIONS,
          CLICKS,
          COST,
          CLICK_CONVERSIONS,
          VIEW_CONVERSIONS,
          REVENUE,
          CLICK_REVENUE,
          VIEW_REVENUE);
  public static final ImmutableList<Measure> OF_PRODUCTS =
      ImmutableList.of(VIEWS, IMPRESSIONS, CLICKS, COST, CONVERSIONS, UNITS, REVENUE);

  private final ColumnType type;

  Measure(ColumnType type) {
    this.type = type;
  }

  public Column column() {
    return type.named(name().toLowerCase(Locale.ROOT));
  }

  /** Whether it is kept in millionths. */
  boolean isDecimal() {
    return type == ColumnType.DECIMAL;
  }
}
