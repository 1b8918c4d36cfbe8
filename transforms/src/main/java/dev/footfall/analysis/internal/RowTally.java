package dev.footfall.analysis.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.footfall.source.internal.RejectReason;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What became of some rows. It travels as data, since Beam's metrics count retried work too. */
public class RowTally {
  private static final int MOST_WARNINGS = 20;

  /** Rows sent on to the rules, duplicates included. */
  @JsonProperty public long accepted;

  @JsonProperty public long sampledOut;
  @JsonProperty public long duplicates;
  @JsonProperty public final Map<String, Long> excluded = new TreeMap<>();
  @JsonProperty public final Map<String, Long> rejected = new TreeMap<>();

  /** For each reason, where its first row is and what is wrong with it. */
  @JsonProperty public final Map<String, String> rejectExamples = new TreeMap<>();

  @JsonProperty public final Set<String> warnings = new LinkedHashSet<>();

  public final void exclude(String reason) {
    excluded.merge(reason, 1L, Long::sum);
  }

  /** Counts a bad row. The example says where it is, and what is wrong with it. */
  public final void reject(String reason, String example) {
    rejected.merge(reason, 1L, Long::sum);
    rejectExamples.putIfAbsent(reason, example);
  }

  /** Only the first few are kept. */
  public final void warn(String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(message);
    }
  }

  /** Takes in another's rows, but not its warnings. */
  public final void addRows(RowTally other) {
    accepted += other.accepted;
    sampledOut += other.sampledOut;
    duplicates += other.duplicates;
    other.excluded.forEach((reason, rows) -> excluded.merge(reason, rows, Long::sum));
    other.rejected.forEach((reason, rows) -> rejected.merge(reason, rows, Long::sum));
    other.rejectExamples.forEach(rejectExamples::putIfAbsent);
  }

  public final long rejectedAs(RejectReason reason) {
    return rejected.getOrDefault(reason.label(), 0L);
  }

  public final RunCounts counts() {
    return counts(0);
  }

  /** The counts, less the duplicates that an earlier run has counted. A waiting event is kept. */
  public final RunCounts counts(long countedDuplicates) {
    long copies = Math.max(0, duplicates - countedDuplicates);
    long read = accepted + sampledOut + sum(excluded) + sum(rejected);
    return new RunCounts(read, accepted - copies, sum(excluded), copies, sampledOut, sum(rejected));
  }

  private static long sum(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
