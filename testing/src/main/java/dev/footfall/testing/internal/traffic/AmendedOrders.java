package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.Row;
import dev.footfall.testing.internal.Hashes;
import dev.footfall.testing.internal.traffic.Shop.Product;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Orders that are refunded or added to days later. They follow from the seed alone, so a day can
 * amend them without making the day on which they were placed.
 */
final class AmendedOrders {
  private static final int ROWS_FOR_EACH = 1_000;
  private static final int LONGEST_WAIT_DAYS = 4;

  /** The quantities that an order has at first, and on later days. */
  private static final List<List<Integer>> REFUNDS =
      List.of(List.of(2, -2), List.of(3, -1), List.of(2, -1, -1));

  /** Adobe has neither a refund that is sent twice nor a line that joins an order. */
  private static final List<List<Integer>> TABLES_ONLY = List.of(List.of(1, -1, -1), List.of(1, 2));

  /**
   * A line of such an order.
   *
   * @param step 0 for the order itself, and from 1 for its later rows
   * @param share how far through its day's rows it comes
   */
  record Line(
      long visitor, String orderId, Product product, int quantity, int step, double share) {}

  private AmendedOrders() {}

  /** The lines of a day, in their order. */
  static List<Line> on(TrafficPlan plan, int day) {
    long perDay = plan.oneVisitor() ? 0 : (plan.hits() / plan.days() + 900) / ROWS_FOR_EACH;
    List<List<Integer>> histories = new ArrayList<>(REFUNDS);
    if (plan.source() == Row.Source.TABLE) {
      histories.addAll(TABLES_ONLY);
    }
    List<Line> lines = new ArrayList<>();
    for (int placed = Math.max(0, day - 2 * LONGEST_WAIT_DAYS); placed <= day; placed++) {
      for (long number = 0; number < perDay; number++) {
        Dice dice = new Dice(Hashes.mix(Hashes.mix(~plan.seed(), placed), number));
        long visitor = dice.bits();
        String id = "r" + Long.toString(dice.bits() >>> 12, 36);
        Product product = dice.pickPopular(Shop.PRODUCTS);
        List<Integer> quantities = dice.pick(histories);
        int wait = 1 + dice.below(LONGEST_WAIT_DAYS) / (1 + dice.below(2));
        for (int step = 0; step < quantities.size() && placed + wait < plan.days(); step++) {
          double share = 0.8 * dice.fraction();
          if (placed + step * wait == day) {
            lines.add(new Line(visitor, id, product, quantities.get(step), step, share));
          }
        }
      }
    }
    lines.sort(Comparator.comparingDouble(Line::share));
    return lines;
  }
}
