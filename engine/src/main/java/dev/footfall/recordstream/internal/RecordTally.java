package dev.footfall.recordstream.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamManifest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What became of some records. It travels as data, since Beam's metrics count retried work too. */
public final class RecordTally {
  private static final int MOST_WARNINGS = 20;

  @JsonProperty long kept;
  @JsonProperty final Map<String, Long> rejected = new TreeMap<>();
  @JsonProperty final Map<String, String> rejectExamples = new TreeMap<>();
  @JsonProperty final Map<String, Long> totals = new TreeMap<>();
  @JsonProperty final Set<String> warnings = new TreeSet<>();

  /** Counts good rows. */
  public void keep(long rows) {
    kept += rows;
  }

  /** Counts a bad row. The example says where it is, and what is wrong with it. */
  public void reject(String reason, String example) {
    rejected.merge(reason, 1L, Long::sum);
    rejectExamples.putIfAbsent(reason, example);
  }

  /** Adds to one of the manifest's {@code totals}. */
  public void count(String name, long more) {
    totals.merge(name, more, Long::sum);
  }

  /** Only the first few are kept. */
  public void warn(String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(message);
    }
  }

  /** Takes in another's counts. */
  public void add(RecordTally other) {
    kept += other.kept;
    other.rejected.forEach((reason, rows) -> rejected.merge(reason, rows, Long::sum));
    other.rejectExamples.forEach(rejectExamples::putIfAbsent);
    other.totals.forEach(this::count);
    other.warnings.forEach(this::warn);
  }

  /** What is read is what is kept and what is rejected. */
  public RunCounts counts() {
    long bad = rejected.values().stream().mapToLong(Long::longValue).sum();
    return new RunCounts(kept + bad, kept, 0, 0, 0, bad);
  }

  /** The manifest of a run that has these counts, and has not finished. */
  public StreamManifest manifest(
      int run,
      String started,
      long commit,
      Map<String, String> flags,
      List<StreamManifest.Input> inputs) {
    return new StreamManifest(
        StreamManifest.VERSION,
        run,
        requireNonNull(flags.get(StreamFolder.COMMAND)),
        started,
        Instant.now().toString(),
        null,
        commit,
        flags,
        inputs,
        counts(),
        Map.of(),
        new TreeMap<>(rejected),
        new TreeMap<>(rejectExamples),
        Map.of(),
        Map.of(),
        null,
        new StreamManifest.State(0, 0),
        List.of(),
        List.copyOf(warnings),
        new TreeMap<>(totals));
  }
}
