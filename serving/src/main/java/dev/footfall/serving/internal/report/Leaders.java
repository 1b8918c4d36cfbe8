package dev.footfall.serving.internal.report;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.ItemsSketch;

/** Finds each account's weightiest names, in memory that does not grow with their number. */
final class Leaders {
  private static final int NAMES_TRACKED = 1 << 14;

  private final Map<String, ItemsSketch<String>> accounts = new HashMap<>();

  void add(String account, String name, long weight) {
    accounts
        .computeIfAbsent(account, absent -> new ItemsSketch<>(NAMES_TRACKED))
        .update(name, Math.max(0, weight));
  }

  List<String> of(String account, int count) {
    ItemsSketch<String> names = accounts.get(account);
    return names == null
        ? List.of()
        : Stream.of(names.getFrequentItems(ErrorType.NO_FALSE_NEGATIVES))
            .sorted(
                Comparator.comparingLong((ItemsSketch.Row<String> name) -> -name.getEstimate())
                    .thenComparing(ItemsSketch.Row::getItem))
            .limit(count)
            .map(ItemsSketch.Row::getItem)
            .toList();
  }
}
