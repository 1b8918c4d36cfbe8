package dev.footfall.stage.internal;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.source.internal.RejectReason;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/** What became of some rows. It travels as data, since Beam's metrics count retried work too. */
public class RowTally {
  private static final int MOST_WARNINGS = 20;
  private static final int MOST_NAMES = 400;
  private static final int LONGEST_NAME = 64;

  /** Rows sent on to the rules, duplicates included. */
  @JsonProperty public long accepted;

  @JsonProperty public long sampledOut;

  /** Less those that an earlier run has counted, so for a while it may be below zero. */
  @JsonProperty public long duplicates;

  @JsonProperty public final Map<String, Long> excluded = new TreeMap<>();
  @JsonProperty public final Map<String, Long> rejected = new TreeMap<>();

  /** For each reason, where its first row is and what is wrong with it. */
  @JsonProperty public final Map<String, String> rejectExamples = new TreeMap<>();

  @JsonProperty public final Set<String> warnings = new LinkedHashSet<>();

  /** For each id of the event, how many placeholders stood in its place. */
  @JsonProperty
  @JsonInclude(NON_EMPTY)
  public final Map<String, Long> placeholders = new TreeMap<>();

  /** The accepted rows by event name and then by kind. Only the first names met are counted. */
  @JsonProperty
  @JsonInclude(NON_EMPTY)
  public final Map<String, Map<String, Long>> names = new HashMap<>();

  /** The hashes of the devices on which an erased user has come back. */
  @JsonProperty
  @JsonInclude(NON_EMPTY)
  public final Set<Long> dueVisitors = new TreeSet<>();

  public final void accept(Event event) {
    accepted++;
    String name = event.name();
    if (name != null) {
      BigDecimal revenue = event.revenue();
      boolean isRefund =
          event.kind() == EventKind.CONVERSION && revenue != null && revenue.signum() < 0;
      count(StringUtils.left(name, LONGEST_NAME), isRefund ? "refund" : event.kind().label(), 1);
    }
  }

  private void count(String name, String kind, long rows) {
    // A flood of names that mean nothing must leave room for those that do.
    int room = kind.equals(EventKind.OTHER.label()) ? MOST_NAMES / 2 : MOST_NAMES;
    if (names.size() < room || names.containsKey(name)) {
      names.computeIfAbsent(name, first -> new HashMap<>()).merge(kind, rows, Long::sum);
    }
  }

  public final void placeholder(String field) {
    placeholders.merge(field, 1L, Long::sum);
  }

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
    other.placeholders.forEach((field, rows) -> placeholders.merge(field, rows, Long::sum));
    other.names.forEach((name, kinds) -> kinds.forEach((kind, rows) -> count(name, kind, rows)));
    other.rejectExamples.forEach(rejectExamples::putIfAbsent);
    dueVisitors.addAll(other.dueVisitors);
  }

  public final long rejectedAs(RejectReason reason) {
    return rejected.getOrDefault(reason.label(), 0L);
  }

  /** An event that still waits counts as kept. */
  public final RunCounts counts() {
    long copies = Math.max(0, duplicates);
    long read = accepted + sampledOut + sum(excluded) + sum(rejected);
    return new RunCounts(read, accepted - copies, sum(excluded), copies, sampledOut, sum(rejected));
  }

  private static long sum(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
