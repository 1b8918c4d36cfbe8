package dev.footfall.serving.internal.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What became of the rows that a folder's runs read, by their manifests. */
final class Quality {
  private Quality() {}

  /** Each fate's rows, which add up to those read. */
  static Map<String, Long> of(List<JsonNode> manifests) {
    NavigableMap<Integer, Map<String, Long>> runs = new TreeMap<>();
    for (JsonNode manifest : manifests) {
      if (manifest.hasNonNull("rebuilt_from")) {
        // A rebuild's counts stand in for those of the runs that it did again.
        runs.tailMap(manifest.path("rebuilt_from").asInt(), false).clear();
      }
      runs.put(manifest.path("run").asInt(), fatesIn(manifest));
    }
    Map<String, Long> all = new LinkedHashMap<>();
    Stream.of("kept", "duplicates", "rejected as late").forEach(fate -> all.put(fate, 0L));
    runs.values().forEach(run -> run.forEach((fate, rows) -> all.merge(fate, rows, Long::sum)));
    all.remove("sampled out", 0L);
    return all;
  }

  private static Map<String, Long> fatesIn(JsonNode manifest) {
    Map<String, Long> fates = new LinkedHashMap<>();
    for (String count : List.of("kept", "duplicates", "sampled_out")) {
      fates.put(count.replace('_', ' '), manifest.path("counts").path(count).asLong());
    }
    manifest
        .path("rejected_by_reason")
        .fields()
        .forEachRemaining(
            reason -> fates.put("rejected as " + reason.getKey(), reason.getValue().asLong()));
    manifest
        .path("excluded_by_reason")
        .fields()
        .forEachRemaining(
            reason -> fates.put("excluded by " + reason.getKey(), reason.getValue().asLong()));
    return fates;
  }
}
