package dev.footfall.serving.internal.store;

import java.math.BigDecimal;

/** The sums of a product's rows in {@code product_stats}. */
public record ProductTotals(
    long views,
    long impressions,
    long clicks,
    BigDecimal cost,
    long conversions,
    BigDecimal units,
    BigDecimal revenue) {
  public static final ProductTotals ZERO =
      new ProductTotals(0, 0, 0, BigDecimal.ZERO, 0, BigDecimal.ZERO, BigDecimal.ZERO);

  public ProductTotals plus(ProductTotals other) {
    return new ProductTotals(
        views + other.views,
        impressions + other.impressions,
        clicks + other.clicks,
        cost.add(other.cost),
        conversions + other.conversions,
        units.add(other.units),
        revenue.add(other.revenue));
  }
}
