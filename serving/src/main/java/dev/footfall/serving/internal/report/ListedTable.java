package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/**
 * A table as the page gets it. A name is listed with all its days or not at all, so that its sums
 * are right for any range. The other names share a row.
 */
final class ListedTable {
  private static final int MOST_NAMES = 2_000;
  private static final int LONGEST_NAME = 300;
  private static final int DECIMALS = 6;

  /** Further digits of a sum of doubles are noise. */
  private static final MathContext DIGITS = new MathContext(14);

  private static final CharMatcher ESCAPED =
      CharMatcher.inRange(' ', '~').negate().or(CharMatcher.anyOf("<\"\\"));
  private static final int ESCAPE_BYTES = 5;
  private static final int BYTES_AROUND_A_NAME = 20;

  private final List<String> columns;
  private final List<Cell<String>> cells;
  private final boolean isCrowded;
  private final List<String> leaders;
  private final Map<String, List<Cell<String>>> ofLeaders = new HashMap<>();
  private final List<Series> listed = new ArrayList<>();
  private final boolean canListAll;

  /** About the most that the row of the others can take. */
  private final int bytesOfOthers;

  private long bytes;

  /** Each of the rows is a day, and then its values but for any zeros at the end. */
  private record Series(String name, RawValue rows) {}

  private record Json(List<String> columns, List<Series> series, boolean isCrowded) {}

  /** For the page to add up over any of some days. It lists no name before {@link #fit}. */
  static ListedTable byDay(DayTable table, Span span) {
    return new ListedTable(table, span, table.byDay(span));
  }

  /** Added up already, which leaves room for far more names. */
  static ListedTable summed(DayTable table, Span span) {
    return new ListedTable(table, span, table.summed(span));
  }

  private ListedTable(DayTable table, Span span, List<Cell<String>> cells) {
    this.columns = table.columns();
    this.cells = cells;
    this.isCrowded = table.isCrowded(span);
    this.leaders = Leaders.of(cells, MOST_NAMES);
    leaders.forEach(name -> ofLeaders.put(name, new ArrayList<>()));
    for (Cell<String> cell : cells) {
      List<Cell<String>> own = ofLeaders.get(cell.name);
      if (own != null) {
        own.add(cell);
      }
    }
    this.canListAll = cells.stream().allMatch(cell -> ofLeaders.containsKey(cell.name));
    this.bytesOfOthers = rowsOf(together(cells)).length();
  }

  /** Lists names in some tables until they take so many bytes. The smallest table goes next. */
  static void fit(Collection<ListedTable> tables, long budget) {
    long left = budget - tables.stream().mapToLong(table -> table.bytesOfOthers).sum();
    PriorityQueue<ListedTable> queue =
        new PriorityQueue<>(Comparator.comparingLong(table -> table.bytes));
    tables.stream().filter(table -> !table.leaders.isEmpty()).forEach(queue::add);
    while (!queue.isEmpty()) {
      ListedTable table = queue.remove();
      String name = table.leaders.get(table.listed.size());
      String rows = rowsOf(requireNonNull(table.ofLeaders.get(name)));
      String shown = brief(name);
      boolean isLast = table.listed.size() + 1 == table.leaders.size();
      long size =
          rows.length()
              + shown.length()
              + ESCAPE_BYTES * (long) ESCAPED.countIn(shown)
              + BYTES_AROUND_A_NAME;
      long freed = isLast && table.canListAll ? table.bytesOfOthers : 0;
      // A table's only name takes the place of the others, so it is always listed.
      if (size - freed <= left || (freed > 0 && table.listed.isEmpty())) {
        left -= size - freed;
        table.bytes += size;
        table.listed.add(new Series(shown, new RawValue(rows)));
        if (!isLast) {
          queue.add(table);
        }
      }
    }
  }

  static String brief(String name) {
    return StringUtils.abbreviateMiddle(name, "…", LONGEST_NAME);
  }

  @JsonValue
  Object toJson() {
    Set<String> names = new HashSet<>(leaders.subList(0, listed.size()));
    List<Cell<String>> others = cells.stream().filter(cell -> !names.contains(cell.name)).toList();
    List<Series> series = new ArrayList<>(listed);
    if (!others.isEmpty()) {
      series.add(new Series(DayTable.OTHERS, new RawValue(rowsOf(together(others)))));
    }
    return new Json(columns, series, isCrowded);
  }

  private static List<Cell<String>> together(List<Cell<String>> cells) {
    List<Cell<String>> days = Cell.merge(cells, cell -> new Cell.Place<>(cell.day, ""));
    days.sort(Comparator.comparingInt(cell -> cell.day));
    return days;
  }

  private static String rowsOf(List<Cell<String>> cells) {
    StringJoiner rows = new StringJoiner(",", "[", "]");
    for (Cell<String> cell : cells) {
      int width = cell.values.length;
      while (width > 0 && cell.values[width - 1] == 0) {
        width--;
      }
      StringBuilder row = new StringBuilder("[").append(cell.day);
      for (int column = 0; column < width; column++) {
        row.append(',').append(spell(cell.values[column]));
      }
      rows.add(row.append(']'));
    }
    return rows.toString();
  }

  private static String spell(double value) {
    return value == Math.rint(value)
        ? Long.toString((long) value)
        : new BigDecimal(value, DIGITS)
            .setScale(DECIMALS, RoundingMode.HALF_EVEN)
            .stripTrailingZeros()
            .toPlainString();
  }
}
