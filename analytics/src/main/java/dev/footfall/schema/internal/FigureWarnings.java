package dev.footfall.schema.internal;

import com.google.common.collect.ImmutableMap;
import dev.footfall.attribution.Attribute;
import dev.footfall.order.MatchOrders;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What to say when a figure that tells of faulty tracking has grown. */
final class FigureWarnings {
  private static final ImmutableMap<String, String> BY_FIGURE =
      ImmutableMap.of(
          MatchOrders.CONFLICTS,
          "Some order ids came from several visitors with different revenue. Each such order stands; check that the ids are unique.",
          MatchOrders.CROWDED_IDS,
          "An order id is on over 100 visitors or 10,000 rows, so it cannot name one order. Check the tag that sends it.",
          Attribute.LONE_REFUNDS,
          "Some refunds found no order within --refundWindow. They count in revenue, and no campaign is charged for them.",
          Attribute.CROWDED_USER_IDS,
          "A user id is on over 100 devices, as a test account or a placeholder is. It links no more of them.");

  private FigureWarnings() {}

  /** Takes each account's figures before a run and after it. */
  static List<String> of(
      Map<String, Map<String, BigDecimal>> before, Map<String, Map<String, BigDecimal>> after) {
    List<String> warnings = new ArrayList<>();
    BY_FIGURE.forEach(
        (figure, text) -> {
          if (sum(after, figure).compareTo(sum(before, figure)) > 0) {
            warnings.add(text + " The manifest counts them as " + figure + ".");
          }
        });
    return warnings;
  }

  private static BigDecimal sum(Map<String, Map<String, BigDecimal>> accounts, String figure) {
    return accounts.values().stream()
        .map(figures -> figures.getOrDefault(figure, BigDecimal.ZERO))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
