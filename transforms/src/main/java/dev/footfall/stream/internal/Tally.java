package dev.footfall.stream.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.footfall.analysis.internal.RunCounts;
import dev.footfall.event.Rejection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What became of some rows. It travels as data, since Beam's metrics count retried work too. */
final class Tally {
  private static final int MOST_WARNINGS = 20;

  /** Rows sent on to the rules, duplicates included. */
  @JsonProperty long accepted;

  @JsonProperty long sampledOut;
  @JsonProperty long duplicates;
  @JsonProperty final Map<String, Long> excluded = new TreeMap<>();
  @JsonProperty final Map<String, Long> rejected = new TreeMap<>();
  @JsonProperty final Map<String, String> rejectExamples = new TreeMap<>();

  /** Each partition's next offset, by its label. */
  @JsonProperty final Map<String, Long> offsets = new TreeMap<>();

  @JsonProperty final Set<String> warnings = new TreeSet<>();

  void reject(Rejection rejection) {
    rejected.merge(rejection.reason(), 1L, Long::sum);
    rejectExamples.computeIfAbsent(
        rejection.reason(),
        reason -> rejection.source() + ", offset " + rejection.line() + ": " + rejection.detail());
  }

  void warn(String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(message);
    }
  }

  void add(Tally other) {
    accepted += other.accepted;
    sampledOut += other.sampledOut;
    duplicates += other.duplicates;
    other.excluded.forEach((reason, rows) -> excluded.merge(reason, rows, Long::sum));
    other.rejected.forEach((reason, rows) -> rejected.merge(reason, rows, Long::sum));
    other.rejectExamples.forEach(rejectExamples::putIfAbsent);
    other.offsets.forEach((partition, next) -> offsets.merge(partition, next, Math::max));
    other.warnings.forEach(this::warn);
  }

  /** The counts, less the duplicates that an earlier run has counted. A waiting event is kept. */
  RunCounts counts(long countedDuplicates) {
    long copies = Math.max(0, duplicates - countedDuplicates);
    long read = accepted + sampledOut + sum(excluded) + sum(rejected);
    return new RunCounts(read, accepted - copies, sum(excluded), copies, sampledOut, sum(rejected));
  }

  private static long sum(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
