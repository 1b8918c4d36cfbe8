package dev.footfall.testing;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;

/** Rearranges rows, for tests that results depend on neither row order nor file boundaries. */
public final class Rows {
  private Rows() {}

  /** The same rows in an order that the seed fixes. */
  public static List<Row> shuffle(List<Row> rows, long seed) {
    List<Row> shuffled = new ArrayList<>(rows);
    Collections.shuffle(shuffled, new Random(seed));
    return shuffled;
  }

  /** Cuts the rows, in their order, at seeded places. No piece is empty. */
  public static List<List<Row>> cut(List<Row> rows, int pieces, long seed) {
    if (pieces < 1 || pieces > rows.size()) {
      throw new IllegalArgumentException(
          "pieces must be from 1 to " + rows.size() + ", not " + pieces);
    }
    int[] starts =
        pieces == 1
            ? new int[0]
            : new Random(seed)
                .ints(1, rows.size())
                .distinct()
                .limit(pieces - 1L)
                .sorted()
                .toArray();
    List<List<Row>> cut = new ArrayList<>();
    int from = 0;
    for (int start : starts) {
      cut.add(List.copyOf(rows.subList(from, start)));
      from = start;
    }
    cut.add(List.copyOf(rows.subList(from, rows.size())));
    return cut;
  }

  /** The rows of each day: the suite's day for Adobe hits, the UTC day for others. */
  public static SortedMap<LocalDate, List<Row>> byDay(Iterable<Row> rows) {
    SortedMap<LocalDate, List<Row>> days = new TreeMap<>();
    for (Row row : rows) {
      days.computeIfAbsent(row.localTime(ZoneOffset.UTC).toLocalDate(), day -> new ArrayList<>())
          .add(row);
    }
    return days;
  }
}
