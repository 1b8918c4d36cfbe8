package dev.footfall.filerun.internal;

import java.util.HashMap;
import java.util.Map;

/** For each account, how many rows fall in each epoch hour. Horizons are set from these. */
record HourCounts(Map<String, Map<Long, Long>> byAccount) {
  static HourCounts empty() {
    return new HourCounts(new HashMap<>());
  }

  void add(HourCounts other) {
    other.byAccount.forEach(
        (account, hours) -> {
          Map<Long, Long> sums = byAccount.computeIfAbsent(account, absent -> new HashMap<>());
          hours.forEach((hour, rows) -> sums.merge(hour, rows, Long::sum));
        });
  }
}
