package dev.footfall.serving.internal.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Range;
import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.store.Product;
import dev.footfall.serving.internal.store.ProductTotals;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.serving.internal.store.Store;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code product}: a product's entry in the catalogue, and its totals over some days. */
final class ProductFunction implements Route {
  @Override
  public Store.Question<String> prepare(Parameters parameters, Grant grant) {
    parameters.checkAreAmong("product", "account", "from", "to");
    Range<Long> days = parameters.days();
    return Subject.question(parameters, grant, subject -> describe(subject, days));
  }

  private static String describe(Subject subject, Range<Long> days) throws IOException {
    Optional<ProductTotals> found =
        subject.snapshot().totals(subject.account(), subject.id(), days);
    if (found.isEmpty()) {
      subject.checkIsKnown();
    }
    Product entry = subject.entry().orElse(Product.UNKNOWN);
    ObjectNode figures = figures(found.orElse(ProductTotals.ZERO));
    if (!subject.snapshot().has(ServedTable.PRODUCT_STATS)) {
      // Nothing was counted, which is not a count of zero.
      figures.properties().forEach(figure -> figure.setValue(figures.nullNode()));
    }
    return Json.write(
        subject
            .json()
            .put("url", entry.url())
            .put("name", entry.name())
            .put("description", entry.description())
            .put("image", entry.image())
            .put("price", entry.price() == null ? null : plain(entry.price()))
            .put("currency", entry.currency())
            .put("in_stock", entry.inStock())
            .setAll(figures));
  }

  private static ObjectNode figures(ProductTotals totals) {
    Double clickRate =
        totals.impressions() == 0 ? null : (double) totals.clicks() / totals.impressions();
    return Json.MAPPER
        .createObjectNode()
        .put("views", totals.views())
        .put("impressions", totals.impressions())
        .put("clicks", totals.clicks())
        .put("cost", plain(totals.cost()))
        .put("conversions", totals.conversions())
        .put("units", plain(totals.units()))
        .put("revenue", plain(totals.revenue()))
        .put("click_rate", clickRate)
        .put("cost_per_click", each(totals.cost(), totals.clicks()))
        .put("cost_per_conversion", each(totals.cost(), totals.conversions()));
  }

  private static @Nullable BigDecimal each(BigDecimal cost, long count) {
    return count == 0
        ? null
        : plain(cost.divide(BigDecimal.valueOf(count), 6, RoundingMode.HALF_EVEN));
  }

  /** With no trailing zeros, and no exponent in their place. */
  private static BigDecimal plain(BigDecimal amount) {
    return new BigDecimal(amount.stripTrailingZeros().toPlainString());
  }
}
