package dev.footfall.filerun.internal;

import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.stage.internal.AnalysisPlan;
import java.util.HashMap;
import java.util.Map;

/** For each account, how many rows fall in each epoch hour. Horizons are set from these. */
record HourCounts(Map<String, Map<Long, Long>> byAccount) {
  static HourCounts empty() {
    return new HourCounts(new HashMap<>());
  }

  /** The horizons that a run of these rows leaves, if it began at a time. */
  Horizons advance(Checkpoint base, AnalysisPlan plan, long now) {
    return base.horizons().advance(byAccount, plan.lateness(), now);
  }

  void add(HourCounts other) {
    other.byAccount.forEach(
        (account, hours) -> {
          Map<Long, Long> sums = byAccount.computeIfAbsent(account, absent -> new HashMap<>());
          hours.forEach((hour, rows) -> sums.merge(hour, rows, Long::sum));
        });
  }
}
