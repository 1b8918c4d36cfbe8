package dev.footfall.extract.internal;

import com.google.common.primitives.Longs;
import dev.footfall.export.internal.Export;
import dev.footfall.folder.internal.Json;
import dev.footfall.source.internal.Evidence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** What a part of an extract did. Tallies travel with the rows, so that each counts once. */
public final class Tally {
  /** What is counted. */
  public enum Count {
    READ,
    EXCLUDED,
    SAMPLED_OUT,
    REJECTED,
    WRITTEN,
    HITS_MATCHED,
    HITS_UNMATCHED,
    HITS_WITHOUT_KEY,
    OUTSIDE_MATCHED,
    OUTSIDE_UNMATCHED,
    OUTSIDE_WITHOUT_KEY
  }

  private static final int MOST_WARNINGS = 50;

  private final long[] counts = new long[Count.values().length];
  private final List<Export.Part> parts = new ArrayList<>();
  private final SortedSet<String> warnings = new TreeSet<>();
  private final SortedSet<String> firstRejects = new TreeSet<>();

  private final Map<String, Evidence> evidence = new HashMap<>();

  public long get(Count count) {
    return counts[count.ordinal()];
  }

  public SortedSet<String> warnings() {
    return warnings;
  }

  /** The place and fault of a rejected row, if there was one. */
  public Optional<String> firstReject() {
    return firstRejects.stream().findFirst();
  }

  List<Export.Part> parts() {
    return parts;
  }

  /** Of a file that is read in parts. */
  Evidence evidenceOf(String path) {
    return evidence.computeIfAbsent(path, absent -> new Evidence());
  }

  boolean leavesADoubt() {
    return !evidence.values().stream().allMatch(Evidence::suffices);
  }

  void count(Count count) {
    counts[count.ordinal()]++;
  }

  void warn(String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(message);
    }
  }

  void reject(String description) {
    count(Count.REJECTED);
    if (firstRejects.isEmpty()) {
      firstRejects.add(description);
    }
  }

  String encode() {
    return Json.write(new Stored(Longs.asList(counts), parts, warnings, firstRejects, evidence));
  }

  /** Adds what {@link #encode} gave. */
  void add(String encoded) {
    Stored other = Json.read(encoded, Stored.class);
    Arrays.setAll(counts, i -> counts[i] + other.counts().get(i));
    parts.addAll(other.parts());
    other.warnings().forEach(this::warn);
    firstRejects.addAll(other.firstRejects());
    other.evidence().forEach((path, more) -> evidenceOf(path).addAll(more));
  }

  private record Stored(
      List<Long> counts,
      List<Export.Part> parts,
      Set<String> warnings,
      Set<String> firstRejects,
      Map<String, Evidence> evidence) {}
}
