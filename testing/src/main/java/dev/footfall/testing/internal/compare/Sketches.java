package dev.footfall.testing.internal.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;

/** Turns the {@code uniques} table into numbers. */
final class Sketches {
  private static final int LG_K = 16;

  private Sketches() {}

  /** The rows with an estimate of {@code visitors} for a sketch. Empty sketches are left out. */
  static List<Map<String, Object>> estimates(List<Map<String, Object>> uniques) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Map<String, Object> stored : uniques) {
      Map<String, Object> row = new LinkedHashMap<>(stored);
      // A merged sketch's estimate does not depend on the order in which it was filled.
      CpcUnion union = new CpcUnion(LG_K);
      union.update(CpcSketch.heapify((byte[]) requireNonNull(row.remove("sketch"), "sketch")));
      CpcSketch merged = union.getResult();
      row.computeIfPresent("theta", (column, bytes) -> HexFormat.of().formatHex((byte[]) bytes));
      if (!merged.isEmpty()) {
        row.put("visitors", merged.getEstimate());
        rows.add(row);
      }
    }
    return rows;
  }

  /** Allows about four standard errors, and two visitors whose hashes collide in a small set. */
  static boolean isNear(double exact, double estimate) {
    return Math.abs(exact - estimate) <= 0.011 * exact + (exact < 20 ? 0.5 : 1.5);
  }
}
