package dev.footfall.paths.internal;

import com.google.common.collect.Comparators;
import dev.footfall.event.internal.Decimals;
import dev.footfall.folder.internal.Json;
import dev.footfall.source.UnusableInputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Journeys, added up by path. Its sums are exact, so their order does not matter. */
public final class PathTable {
  private static final Comparator<Row> BY_PATH =
      Comparator.comparing(
          Row::path, Comparators.lexicographical(Comparator.<String>naturalOrder()));

  /** Longer paths that convert are not copied, nor added up across visitors. */
  private static final int LONGEST_COPIED = 100;

  private final List<OverlappingPaths> overlapping = new ArrayList<>();

  /** The path with which the last of those began. */
  private @Nullable Stretch begun;

  private final Map<List<String>, Row> rows = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private final SortedSet<String> currencies = new TreeSet<>();

  /**
   * The journeys that took one path.
   *
   * @param path empty for the conversions that had no touch
   * @param nulls how many did not convert
   */
  public record Row(List<String> path, long conversions, BigDecimal revenue, long nulls) {
    private Row plus(Row other) {
      return new Row(
          path, conversions + other.conversions, revenue.add(other.revenue), nulls + other.nulls);
    }
  }

  private record Packed(
      Collection<Row> rows, List<OverlappingPaths> overlapping, Set<String> currencies) {}

  public void add(VisitorJourney journey) {
    BigDecimal revenue = journey.revenue();
    if (revenue == null) {
      add(new Row(journey.path(), 0, Decimals.ZERO, 1));
    } else if (journey.path() instanceof Stretch path && path.size() > LONGEST_COPIED) {
      addLong(path, revenue);
    } else {
      add(new Row(journey.path(), 1, revenue, 0));
    }
    if (journey.currency() != null) {
      currencies.add(journey.currency());
    }
  }

  private void add(Row row) {
    List<String> path = row.path().stream().map(this::shared).toList();
    rows.merge(path, new Row(path, row.conversions(), row.revenue(), row.nulls()), Row::plus);
  }

  @SuppressWarnings("ReferenceEquality") // Only one trail's paths share positions.
  private void addLong(Stretch path, BigDecimal revenue) {
    Stretch first = begun;
    if (first == null
        || first.touches != path.touches
        || path.from + PathCredits.HIGHEST_ORDER > first.from + latest().touches().size()) {
      first = path;
      begun = path;
      overlapping.add(new OverlappingPaths(new ArrayList<>(), new ArrayList<>()));
    }
    List<String> touches = latest().touches();
    for (String name : path.touches.subList(first.from + touches.size(), path.to)) {
      touches.add(shared(name));
    }
    latest().add(path.from - first.from, path.to - first.from, revenue);
  }

  private OverlappingPaths latest() {
    return overlapping.get(overlapping.size() - 1);
  }

  /** Paths share one copy of each name. */
  private String shared(String name) {
    return names.computeIfAbsent(name, Function.identity());
  }

  /** The channels or campaigns in its paths. */
  public Set<String> names() {
    return Collections.unmodifiableSet(names.keySet());
  }

  /** The paths with most conversions, and then with most revenue. */
  public List<Row> top(int count) {
    return Stream.concat(
            rows.values().stream(), overlapping.stream().flatMap(OverlappingPaths::rows))
        .filter(row -> !row.path().isEmpty() && row.conversions() > 0)
        .collect(
            Comparators.least(
                count,
                Comparator.comparingLong(Row::conversions)
                    .thenComparing(Row::revenue)
                    .reversed()
                    .thenComparing(BY_PATH)));
  }

  /** Gives the paths to the models, always in one order. It refuses revenue in two currencies. */
  public void addTo(PathCredits credits) {
    if (currencies.size() > 1) {
      throw new UnusableInputException(
          "The conversions are in "
              + String.join(" and ", currencies)
              + ", which cannot be added. Choose an --account.");
    }
    rows.values().stream()
        .sorted(BY_PATH)
        .forEachOrdered(
            row ->
                credits.add(
                    row.path(),
                    (double) row.conversions(),
                    row.revenue().doubleValue(),
                    (double) row.nulls()));
    overlapping.stream().sorted(OverlappingPaths.ORDER).forEachOrdered(credits::add);
  }

  String pack() {
    return Json.write(new Packed(rows.values(), overlapping, currencies));
  }

  void addPacked(String text) {
    Packed packed = Json.read(text, Packed.class);
    packed.rows().forEach(this::add);
    for (OverlappingPaths paths : packed.overlapping()) {
      paths.touches().replaceAll(this::shared);
      overlapping.add(paths);
    }
    currencies.addAll(packed.currencies());
  }
}
