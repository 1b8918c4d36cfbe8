package dev.footfall.serving.internal.report;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Sums by day and name, which add up over any days. Once closed, any thread may read it. */
final class DayTable {
  /** The name under which those that are not listed are added up. */
  static final String OTHERS = "(all others)";

  /** Bounds the memory that addresses with ids in them would take. */
  static final int MOST_NAMES_A_DAY = 5_000;

  private final List<String> columns;
  private final Interner<String> names = Interners.newWeakInterner();
  private final Map<Integer, Map<String, Cell<String>>> open = new HashMap<>();
  private final NavigableMap<Integer, List<Cell<String>>> closed = new TreeMap<>();
  private final Set<Integer> crowded = new HashSet<>();

  DayTable(List<String> columns) {
    this.columns = columns;
  }

  DayTable(String... columns) {
    this(List.of(columns));
  }

  List<String> columns() {
    return columns;
  }

  /** Adds values to a name's row, from one of its columns on. */
  void add(int day, String name, String firstColumn, double... values) {
    open.computeIfAbsent(day, absent -> new HashMap<>())
        .computeIfAbsent(name, absent -> new Cell<>(day, names.intern(name), columns.size()))
        .add(columns.indexOf(firstColumn), values);
  }

  /** Nothing more will be added to the days that it has. */
  void closeDays() {
    open.forEach((day, cells) -> closed.put(day, leading(day, cells.values())));
    open.clear();
  }

  private List<Cell<String>> leading(int day, Collection<Cell<String>> cells) {
    if (cells.size() <= MOST_NAMES_A_DAY) {
      return new ArrayList<>(cells);
    }
    crowded.add(day);
    Set<String> kept = new HashSet<>(Leaders.of(cells, MOST_NAMES_A_DAY));
    return Cell.merge(
        cells, cell -> new Cell.Place<>(day, kept.contains(cell.name) ? cell.name : OTHERS));
  }

  Set<Integer> days() {
    return closed.keySet();
  }

  List<Cell<String>> byDay(Span span) {
    return span.within(closed).values().stream().flatMap(List::stream).toList();
  }

  /** Each name's sums over some days, as if all were on the first. */
  List<Cell<String>> summed(Span span) {
    return Cell.merge(byDay(span), cell -> new Cell.Place<>(span.from(), cell.name));
  }

  /** Whether one of some days had too many names to keep them all. */
  boolean isCrowded(Span span) {
    return crowded.stream().anyMatch(span::covers);
  }
}
