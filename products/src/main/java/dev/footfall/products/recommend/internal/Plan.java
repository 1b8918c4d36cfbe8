package dev.footfall.products.recommend.internal;

import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * What the first half of the job found, which the second half works from.
 *
 * @param index the file of the {@link ProductIndex}
 * @param startsByMinute how many sessions began in each minute, by its time in microseconds
 */
record Plan(String index, List<Chunk> heldOut, SortedMap<Long, Long> startsByMinute) {
  static Plan read(String path) throws IOException {
    return Json.MAPPER.readValue(Storage.of(path).read(path), Plan.class);
  }

  long sessions() {
    return startsByMinute.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The latest whole minute from which at least a share of the sessions began. */
  long cutoff(double share) {
    double before = sessions() * (1 - share);
    long cutoff = startsByMinute.firstKey();
    long passed = 0;
    for (Map.Entry<Long, Long> minute : startsByMinute.entrySet()) {
      if (passed <= before) {
        cutoff = minute.getKey();
      }
      passed += minute.getValue();
    }
    return cutoff;
  }
}
