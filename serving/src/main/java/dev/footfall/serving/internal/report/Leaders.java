package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the names that matter most: the largest over all days, and those that led on any day. */
final class Leaders {
  /** A tenth of all days counts as much as the whole of one day. */
  private static final double WEIGHT_OF_ALL_DAYS = 10;

  private Leaders() {}

  /** The first so many, in order. */
  static List<String> of(Collection<Cell<String>> cells, int count) {
    Map<String, Double> scores = new HashMap<>();
    score(cells, 1, scores);
    score(Cell.merge(cells, cell -> new Cell.Place<>(0, cell.name)), WEIGHT_OF_ALL_DAYS, scores);
    scores.remove(DayTable.OTHERS);
    Comparator<Map.Entry<String, Double>> order =
        Map.Entry.<String, Double>comparingByValue()
            .reversed()
            .thenComparing(Map.Entry.comparingByKey());
    return scores.entrySet().stream().collect(Comparators.least(count, order)).stream()
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Raises each name's score to its largest share of a day, added up over the columns. */
  private static void score(
      Collection<Cell<String>> cells, double weight, Map<String, Double> scores) {
    Map<Integer, double[]> totals = new HashMap<>();
    for (Cell<String> cell : cells) {
      double[] total = totals.computeIfAbsent(cell.day, absent -> new double[cell.values.length]);
      for (int column = 0; column < total.length; column++) {
        total[column] += Math.abs(cell.values[column]);
      }
    }
    for (Cell<String> cell : cells) {
      double[] total = requireNonNull(totals.get(cell.day));
      double shares = 0;
      for (int column = 0; column < total.length; column++) {
        shares += total[column] == 0 ? 0 : Math.abs(cell.values[column]) / total[column];
      }
      scores.merge(cell.name, weight * shares, Math::max);
    }
  }
}
