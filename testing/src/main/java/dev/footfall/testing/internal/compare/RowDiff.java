package dev.footfall.testing.internal.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares two tables as bags of rows, and says in a few lines how they differ. */
final class RowDiff {
  private static final int EXAMPLES = 3;

  private final Collection<String> columns;
  private final BiPredicate<Double, Double> closeEnough;

  RowDiff(Collection<String> columns, BiPredicate<Double, Double> closeEnough) {
    this.columns = columns;
    this.closeEnough = closeEnough;
  }

  static boolean equalButForRounding(double first, double second) {
    return Math.abs(first - second) <= 1e-9 * Math.max(Math.abs(first), Math.abs(second));
  }

  Optional<String> describe(
      String table, List<Map<String, Object>> expected, List<Map<String, Object>> actual) {
    Map<List<Object>, List<Map<String, Object>>> unmatched = new LinkedHashMap<>();
    for (Map<String, Object> row : actual) {
      unmatched.computeIfAbsent(exactPart(row), key -> new ArrayList<>()).add(row);
    }
    List<Map<String, Object>> missing = new ArrayList<>();
    for (Map<String, Object> row : expected) {
      if (!removeMatch(unmatched.get(exactPart(row)), row)) {
        missing.add(row);
      }
    }
    List<Map<String, Object>> extra = unmatched.values().stream().flatMap(List::stream).toList();
    if (missing.isEmpty() && extra.isEmpty()) {
      return Optional.empty();
    }
    StringBuilder text = new StringBuilder();
    text.append(table + ": expected " + expected.size() + " rows, found " + actual.size());
    text.append("; " + missing.size() + " missing and " + extra.size() + " unexpected");
    for (Map<String, Object> row : missing.subList(0, Math.min(EXAMPLES, missing.size()))) {
      text.append("\n  missing " + show(row));
      extra.stream()
          .min(Comparator.comparingInt(other -> differing(row, other).size()))
          .ifPresent(nearest -> text.append("\n    the nearest has " + contrast(row, nearest)));
    }
    if (extra.size() > missing.size()) {
      extra.stream().limit(EXAMPLES).forEach(row -> text.append("\n  unexpected " + show(row)));
    }
    return Optional.of(text.toString());
  }

  private boolean removeMatch(@Nullable List<Map<String, Object>> rows, Map<String, Object> row) {
    if (rows == null) {
      return false;
    }
    for (Iterator<Map<String, Object>> candidates = rows.iterator(); candidates.hasNext(); ) {
      if (differing(row, candidates.next()).isEmpty()) {
        candidates.remove();
        return true;
      }
    }
    return false;
  }

  private List<Object> exactPart(Map<String, Object> row) {
    return columns.stream().map(row::get).filter(value -> !(value instanceof Double)).toList();
  }

  private List<String> differing(Map<String, Object> expected, Map<String, Object> actual) {
    return columns.stream().filter(name -> !match(expected.get(name), actual.get(name))).toList();
  }

  private boolean match(@Nullable Object expected, @Nullable Object actual) {
    if (expected instanceof Double wanted && actual instanceof Double found) {
      return closeEnough.test(wanted, found);
    }
    return Objects.equals(expected, actual);
  }

  private String contrast(Map<String, Object> expected, Map<String, Object> actual) {
    return differing(expected, actual).stream()
        .map(name -> name + " " + typed(actual.get(name)) + ", not " + typed(expected.get(name)))
        .collect(Collectors.joining("; "));
  }

  private static String typed(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    return value instanceof String
        ? "\"" + value + "\""
        : value + " (" + value.getClass().getSimpleName() + ")";
  }

  private String show(Map<String, Object> row) {
    return columns.stream()
        .filter(column -> row.get(column) != null)
        .map(column -> column + "=" + row.get(column))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
