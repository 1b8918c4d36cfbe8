package dev.footfall.serving.internal.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/**
 * Sums by day and name, which the page adds up over any days. Other names than its own share a row.
 */
final class DayTable {
  private static final int OTHERS = -1;
  private static final int LONGEST_NAME = 120;
  private static final int DECIMALS = 3;

  private final List<String> names;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final int width;
  private final NavigableMap<Integer, Map<Integer, double[]>> days = new TreeMap<>();

  /** With a number of values in a row. */
  DayTable(List<String> names, int width) {
    this.names = names;
    this.width = width;
    names.forEach(name -> numbers.put(name, numbers.size()));
  }

  boolean lists(String name) {
    return numbers.containsKey(name);
  }

  /** Adds values to a row, from one of its columns on. */
  void add(int day, String name, int firstColumn, double... values) {
    double[] row =
        days.computeIfAbsent(day, absent -> new TreeMap<>())
            .computeIfAbsent(numbers.getOrDefault(name, OTHERS), absent -> new double[width]);
    for (int at = 0; at < values.length; at++) {
      row[firstColumn + at] += values[at];
    }
  }

  /** Each row is its day, the number of its name, and its values. */
  @JsonValue
  Map<String, Object> toJson() {
    List<List<Number>> rows = new ArrayList<>();
    days.forEach(
        (day, named) ->
            named.forEach(
                (name, values) -> {
                  List<Number> row = new ArrayList<>(List.of(day, name));
                  Arrays.stream(values).mapToObj(DayTable::rounded).forEach(row::add);
                  rows.add(row);
                }));
    return Map.of("names", names.stream().map(DayTable::brief).toList(), "rows", rows);
  }

  static String brief(String name) {
    return StringUtils.abbreviateMiddle(name, "…", LONGEST_NAME);
  }

  static BigDecimal rounded(double value) {
    return BigDecimal.valueOf(value)
        .setScale(DECIMALS, RoundingMode.HALF_EVEN)
        .stripTrailingZeros();
  }
}
