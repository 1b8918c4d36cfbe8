package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.footfall.paths.internal.PathCredit;
import dev.footfall.paths.internal.PathCredits;
import dev.footfall.paths.internal.PathModel;
import dev.footfall.paths.internal.VisitorJourney;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** An account's journeys, added up by path and by the day on which they end. */
final class Journeys {
  private static final int LONGEST_PATH = 6;

  /** More names than this would make the Markov chain slow, and its figures noise. */
  private static final int MOST_NAMES_IN_A_CHAIN = 1_000;

  /** The paths that converted. */
  final DayTable paths = new DayTable("conversions", "revenue");

  /** Each path's conversions, and its journeys that did not convert. */
  private final NavigableMap<Integer, Map<List<String>, Cell<List<String>>>> days = new TreeMap<>();

  private final Interner<List<String>> known = Interners.newStrongInterner();
  private final Interner<String> names = Interners.newStrongInterner();

  void add(VisitorJourney journey) {
    int day = Math.toIntExact(journey.day().toEpochDay());
    List<String> path = known.intern(journey.path().stream().map(names::intern).toList());
    days.computeIfAbsent(day, absent -> new HashMap<>())
        .computeIfAbsent(path, absent -> new Cell<>(day, path, 2))
        .add(journey.revenue() == null ? 1 : 0, 1);
    if (journey.revenue() != null) {
      paths.add(day, spell(path), "conversions", 1, journey.revenue().doubleValue());
    }
  }

  private static String spell(List<String> path) {
    int hidden = Math.max(0, path.size() - LONGEST_PATH);
    String last = String.join(" > ", path.subList(hidden, path.size()));
    return path.isEmpty()
        ? Credits.NO_TOUCH
        : (hidden == 0 ? "" : "(" + hidden + " more) > ") + last;
  }

  /** Each channel's conversions on some days, by the models that learn from the paths. */
  ListedTable credit(Span span) {
    List<Cell<List<String>>> sums =
        Cell.merge(
            span.within(days).values().stream().flatMap(day -> day.values().stream()).toList(),
            cell -> new Cell.Place<>(span.from(), cell.name));
    // Sums of doubles depend on their order.
    sums.sort(
        Comparator.comparing(
            cell -> cell.name, Comparators.lexicographical(Comparator.<String>naturalOrder())));
    Set<PathModel> models = EnumSet.complementOf(EnumSet.of(PathModel.LINEAR));
    if (sums.stream().flatMap(cell -> cell.name.stream()).distinct().count()
        > MOST_NAMES_IN_A_CHAIN) {
      models.remove(PathModel.MARKOV);
    }
    PathCredits credits = new PathCredits(models, 1);
    sums.forEach(cell -> credits.add(cell.name, cell.values[0], 0, cell.values[1]));

    DayTable table = new DayTable(models.stream().map(PathModel::label).toList());
    for (PathCredit credit : credits.hasConversions() ? credits.credit() : List.<PathCredit>of()) {
      String name = requireNonNullElse(credit.channel(), Credits.NO_TOUCH);
      table.add(span.from(), name, credit.model().label(), credit.conversions());
    }
    table.closeDays();
    return ListedTable.byDay(table, span);
  }
}
