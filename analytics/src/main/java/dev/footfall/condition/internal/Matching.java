package dev.footfall.condition.internal;

import dev.footfall.parquet.internal.ColumnValues;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tests conditions on a row group. A comparison is made once for each value, not for each row. */
public final class Matching {
  /** Each has a bit of a {@code long}. */
  static final int MOST_COMPARISONS = Long.SIZE;

  private final List<Comparison> comparisons = new ArrayList<>();

  /** For each group, the bits of its comparisons, and the bit of its condition. */
  private final LongArrayList needs = new LongArrayList();

  private final IntArrayList gives = new IntArrayList();

  public Matching(List<Condition> conditions) {
    for (int i = 0; i < conditions.size(); i++) {
      for (List<Comparison> group : conditions.get(i).groups()) {
        long bits = 0;
        for (Comparison comparison : group) {
          bits |= 1L << comparisons.size();
          comparisons.add(comparison);
        }
        needs.add(bits);
        gives.add(1 << i);
      }
    }
  }

  /** The columns that it reads. */
  public List<String> columns() {
    return comparisons.stream().map(Comparison::column).distinct().toList();
  }

  /** For each row, a bit for each condition that it meets. */
  public int[] matches(Function<String, ColumnValues> columns, int rows) {
    long[] met = new long[rows];
    for (String name : columns()) {
      ColumnValues column = columns.apply(name);
      long[] byCode = metByCode(name, column);
      for (int row = 0; row < rows; row++) {
        met[row] |= byCode[column.codeAt(row)];
      }
    }
    int[] matches = new int[rows];
    for (int group = 0; group < needs.size(); group++) {
      long needed = needs.getLong(group);
      int given = gives.getInt(group);
      for (int row = 0; row < rows; row++) {
        matches[row] |= (met[row] & needed) == needed ? given : 0;
      }
    }
    return matches;
  }

  private long[] metByCode(String name, ColumnValues column) {
    int[] own =
        IntStream.range(0, comparisons.size())
            .filter(i -> comparisons.get(i).column().equals(name))
            .toArray();
    long[] met = new long[column.codes()];
    for (int code = 0; code < met.length; code++) {
      String value = column.textOf(code);
      for (int i : own) {
        met[code] |= comparisons.get(i).test(value) ? 1L << i : 0;
      }
    }
    return met;
  }
}
