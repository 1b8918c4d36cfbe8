package dev.footfall.testing.internal.compare;

import static java.util.Objects.requireNonNull;

import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/** Lists how an output folder differs from the oracle or from another folder. */
public final class FolderDiff {

  private FolderDiff() {}

  /** Only the oracle's columns are compared, because tables may gain others. */
  public static List<String> fromOracle(Oracle oracle, OutputFolder folder, List<String> tables) {
    List<String> problems = new ArrayList<>();
    Map<String, List<Map<String, Object>>> expected = new LinkedHashMap<>();
    Map<String, List<Map<String, Object>>> actual = new LinkedHashMap<>();
    for (String table : tables) {
      if (folder.tables().contains(table)) {
        expected.put(table, oracle.table(table));
        actual.put(table, folder.table(table));
      } else if (!table.equals("identities") || !oracle.table(table).isEmpty()) {
        problems.add(table + ": no Parquet file");
      }
    }
    OpaqueIds expectedIds = new OpaqueIds(expected, problems);
    OpaqueIds actualIds = new OpaqueIds(actual, problems);
    expected.forEach(
        (table, wanted) -> {
          List<Map<String, Object>> found = requireNonNull(actual.get(table));
          problems.addAll(
              switch (table) {
                case "uniques" -> compareUniques(wanted, found);
                case "channels" ->
                    compare(
                        table,
                        asDoubles(wanted, "cost"),
                        asDoubles(found, "cost"),
                        FolderDiff::isSameShare);
                default ->
                    compare(
                        table,
                        expectedIds.describe(wanted),
                        actualIds.describe(found),
                        RowDiff::equalButForRounding);
              });
        });
    return problems;
  }

  /** Shares of a cost are rounded so that they add up, which moves a few millionths. */
  private static boolean isSameShare(double expected, double actual) {
    return Math.abs(expected - actual) < 2e-5;
  }

  private static List<Map<String, Object>> asDoubles(
      List<Map<String, Object>> rows, String column) {
    List<Map<String, Object>> copies = new ArrayList<>();
    for (Map<String, Object> row : rows) {
      Map<String, Object> copy = new LinkedHashMap<>(row);
      copy.computeIfPresent(column, (name, number) -> ((Number) number).doubleValue());
      copies.add(copy);
    }
    return copies;
  }

  private static List<String> compare(
      String table,
      List<Map<String, Object>> expected,
      List<Map<String, Object>> actual,
      BiPredicate<Double, Double> closeEnough) {
    Set<String> absent = columnsOf(expected);
    absent.removeAll(columnsOf(actual));
    if (!actual.isEmpty() && !absent.isEmpty()) {
      return List.of(table + ": no column " + absent);
    }
    RowDiff diff = new RowDiff(columnsOf(expected.isEmpty() ? actual : expected), closeEnough);
    return diff.describe(table, expected, actual).stream().toList();
  }

  private static List<String> compareUniques(
      List<Map<String, Object>> exact, List<Map<String, Object>> sketches) {
    List<Map<String, Object>> expected = asDoubles(exact, "visitors");
    List<Map<String, Object>> estimates = Sketches.estimates(sketches);
    RowDiff diff = new RowDiff(List.of("account", "date", "segment", "visitors"), Sketches::isNear);
    return diff.describe("uniques", expected, estimates).stream().toList();
  }

  public static List<String> between(OutputFolder expected, OutputFolder actual) {
    if (expected.tables().isEmpty()) {
      return List.of(expected + " has no tables to compare with");
    }
    if (!expected.tables().equals(actual.tables())) {
      return List.of("expected the tables " + expected.tables() + ", found " + actual.tables());
    }
    List<String> problems = new ArrayList<>();
    for (String table : expected.tables()) {
      List<Map<String, Object>> wanted = expected.table(table);
      List<Map<String, Object>> found = actual.table(table);
      if (table.equals("uniques")) {
        wanted = Sketches.estimates(wanted);
        found = Sketches.estimates(found);
      }
      Set<String> columns = columnsOf(wanted);
      columns.addAll(columnsOf(found));
      columns.remove("is_open");
      Collection<String> compared =
          table.equals("rejects") ? new TreeSet<>(Set.of("reason", "raw")) : columns;
      new RowDiff(compared, RowDiff::equalButForRounding)
          .describe(table, wanted, found)
          .ifPresent(problems::add);
    }
    return problems;
  }

  private static Set<String> columnsOf(List<Map<String, Object>> rows) {
    return new LinkedHashSet<>(rows.isEmpty() ? Set.of() : rows.get(0).keySet());
  }
}
