package dev.footfall.recordstream.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.fold.internal.StateVersions;
import dev.footfall.folder.internal.Json;
import dev.footfall.stream.internal.StreamCommit;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.stream.internal.StreamPlan;
import dev.footfall.table.internal.StagedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All the shards' reports put together. It is kept as JSON in the committing step's state. */
final class RecordProgress {
  private static final int VERSION = 1;

  @JsonProperty int version = VERSION;
  @JsonProperty long commits;
  @JsonProperty RecordTally tally = new RecordTally();

  /** How many reports have come since the last commit, and their files and staging folders. */
  @JsonProperty int uncommitted;

  @JsonProperty final List<StagedFile> moves = new ArrayList<>();
  @JsonProperty final List<String> spent = new ArrayList<>();

  /** How many reports each shard has sent. On the direct runner, one may overtake another. */
  @JsonProperty final Map<Integer, Long> reports = new TreeMap<>();

  /** The number of the last report of each shard that has ended. */
  @JsonProperty final Map<Integer, Long> lasts = new TreeMap<>();

  @JsonProperty final Map<Integer, Map<String, Long>> offsets = new TreeMap<>();

  /** The commits that are not known to be published. */
  @JsonProperty final List<StreamCommit> pending = new ArrayList<>();

  static RecordProgress decode(@Nullable String stored) {
    if (stored == null) {
      return new RecordProgress();
    }
    JsonNode tree = Json.read(stored, JsonNode.class);
    StateVersions.check(tree.path("version").asInt(), VERSION);
    return Json.MAPPER.convertValue(tree, RecordProgress.class);
  }

  void take(ShardReport report) {
    uncommitted++;
    tally.add(report.tally());
    tally.count("files", report.files().size());
    moves.addAll(report.files());
    Optional.ofNullable(report.staging()).ifPresent(spent::add);
    reports.merge(report.shard(), 1L, Long::sum);
    if (report.last()) {
      lasts.put(report.shard(), report.number());
    }
    Map<String, Long> known = offsets.computeIfAbsent(report.shard(), absent -> new TreeMap<>());
    report.offsets().forEach((partition, next) -> known.merge(partition, next, Math::max));
  }

  boolean hasEnded(int shards) {
    return lasts.size() == shards && lasts.equals(reports);
  }

  /**
   * Makes a commit of the reports since the last. Its offsets are those that every shard has
   * reached.
   */
  void commit(StreamPlan plan) {
    Map<String, Long> reached = new TreeMap<>();
    for (Map<String, Long> ofShard : offsets.values()) {
      ofShard.forEach((label, next) -> reached.merge(label, next, Math::min));
    }
    for (int shard = 0; shard < plan.buckets(); shard++) {
      reached.keySet().retainAll(offsets.getOrDefault(shard, Map.of()).keySet());
    }
    pending.add(
        new StreamCommit(
            List.copyOf(moves),
            List.copyOf(spent),
            tally.manifest(
                plan.run(),
                plan.started(),
                ++commits,
                plan.flags(),
                StreamManifest.inputsOf(plan, reached))));
    moves.clear();
    spent.clear();
    uncommitted = 0;
  }
}
