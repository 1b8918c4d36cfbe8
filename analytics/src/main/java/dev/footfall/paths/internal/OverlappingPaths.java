package dev.footfall.paths.internal;

import com.google.common.collect.Comparators;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Long journeys that converted, and share most of their touches. A path for each would take the
 * visitor's touches times their orders.
 *
 * @param touches every one is in some window
 * @param windows each starts and ends no earlier than the one before, and overlaps it by {@link
 *     PathCredits#HIGHEST_ORDER} touches or more
 */
record OverlappingPaths(List<String> touches, List<Window> windows) {
  static final Comparator<OverlappingPaths> ORDER =
      Comparator.comparing(
              OverlappingPaths::touches,
              Comparators.lexicographical(Comparator.<String>naturalOrder()))
          .thenComparing(paths -> paths.windows.toString());

  /** The conversions whose path is the touches from one position up to another. */
  record Window(int from, int to, long conversions, BigDecimal revenue) {
    double money() {
      return revenue.doubleValue();
    }
  }

  void add(int from, int to, BigDecimal revenue) {
    int last = windows.size() - 1;
    Window same = last < 0 ? null : windows.get(last);
    if (same != null && same.from == from && same.to == to) {
      windows.set(last, new Window(from, to, same.conversions + 1, same.revenue.add(revenue)));
    } else {
      windows.add(new Window(from, to, 1, revenue));
    }
  }

  Stream<PathTable.Row> rows() {
    return windows.stream()
        .map(
            window ->
                new PathTable.Row(
                    touches.subList(window.from, window.to),
                    window.conversions,
                    window.revenue,
                    0));
  }

  /**
   * Splits each window equally among its touches, or its distinct channels, in one pass. A running
   * sum holds what one part has earned: a touch is charged it on entering, and paid it on leaving.
   *
   * @param channels the number of each touch's
   */
  void split(int[] channels, boolean byDistinct, Amounts credit) {
    Int2IntOpenHashMap inWindow = new Int2IntOpenHashMap();
    Int2ObjectOpenHashMap<Sum> onEntering = new Int2ObjectOpenHashMap<>();
    Sum sum = new Sum(0, 0);
    int from = 0;
    int to = 0;
    for (int i = 0; i < windows.size(); i++) {
      Window window = windows.get(i);
      for (; to < window.to; to++) {
        int part = byDistinct ? channels[to] : to;
        if (inWindow.addTo(part, 1) == 0) {
          onEntering.put(part, sum);
        }
      }
      double parts = onEntering.size();
      sum =
          new Sum(
              sum.conversions + window.conversions / parts, sum.revenue + window.money() / parts);
      for (int next = i + 1 < windows.size() ? windows.get(i + 1).from : to; from < next; from++) {
        int part = byDistinct ? channels[from] : from;
        if (inWindow.addTo(part, -1) == 1) {
          Sum before = onEntering.remove(part);
          credit.add(
              channels[from], sum.conversions - before.conversions, sum.revenue - before.revenue);
        }
      }
    }
  }

  private record Sum(double conversions, double revenue) {}
}
