package dev.footfall.serving.internal.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The sums of one name on one epoch day: a value for each column of its table. */
final class Cell<K> {
  final int day;
  final K name;
  final double[] values;

  record Place<K>(int day, K name) {}

  Cell(int day, K name, int width) {
    this.day = day;
    this.name = name;
    this.values = new double[width];
  }

  /** Moves cells to other days or names, and adds up those that meet. */
  static <K> List<Cell<K>> merge(Collection<Cell<K>> cells, Function<Cell<K>, Place<K>> move) {
    Map<Place<K>, Cell<K>> merged = new HashMap<>();
    for (Cell<K> cell : cells) {
      merged
          .computeIfAbsent(
              move.apply(cell), place -> new Cell<>(place.day(), place.name(), cell.values.length))
          .add(0, cell.values);
    }
    return new ArrayList<>(merged.values());
  }

  /** Adds values, from one of the columns on. */
  void add(int firstColumn, double... more) {
    for (int at = 0; at < more.length; at++) {
      values[firstColumn + at] += more[at];
    }
  }
}
