package dev.footfall.stream.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.internal.StateVersions;
import dev.footfall.folder.internal.Json;
import dev.footfall.stage.internal.RunContext;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the buckets' reports put together. It is kept as JSON in the gathering step's state. */
final class RunProgress {
  static final int VERSION = 2;

  @JsonProperty int version = VERSION;
  @JsonProperty long commits;
  @JsonProperty TopicTally tally = new TopicTally();

  /** How many parts of the sums have yet to be added up. */
  @JsonProperty int unmerged;

  /** The time by which days were last closed. */
  @JsonProperty long closedTo = Micros.EARLIEST;

  /** The local days that have sums, and are not written yet. */
  @JsonProperty final Set<Integer> days = new TreeSet<>();

  /** Each account's figures, as they were when days were last closed. */
  @JsonProperty Map<String, Map<String, BigDecimal>> figures = Map.of();

  /** The number of each bucket's latest report. */
  @JsonProperty final Map<String, Long> flushes = new TreeMap<>();

  @JsonProperty final Map<String, FlushReport.Standing> standings = new TreeMap<>();
  @JsonProperty final Map<String, FlushReport.Last> ended = new TreeMap<>();

  /** Reports that overtook an earlier one of their bucket, as they may on the direct runner. */
  @JsonProperty final List<FlushReport> early = new ArrayList<>();

  /** The commits that are not known to be published. */
  @JsonProperty final List<StreamCommit> pending = new ArrayList<>();

  static RunProgress decode(@Nullable String stored) {
    if (stored == null) {
      return new RunProgress();
    }
    StateVersions.check(Json.read(stored, JsonNode.class).path("version").asInt(), VERSION);
    return Json.read(stored, RunProgress.class);
  }

  /** Takes a report, and gives the reports that it lets in, in their order. */
  List<FlushReport> take(FlushReport arrived) {
    early.add(arrived);
    early.sort(Comparator.comparingLong(FlushReport::number));
    List<FlushReport> taken = new ArrayList<>();
    for (FlushReport report : early) {
      if (report.number() == flushes.getOrDefault(report.bucket(), 0L) + 1) {
        taken.add(report);

        days.addAll(report.days());
        flushes.put(report.bucket(), report.number());
        standings.put(report.bucket(), report.standing());
        tally.add(report.tally());
        Optional.ofNullable(report.last()).ifPresent(last -> ended.put(report.bucket(), last));
      }
    }
    early.removeAll(taken);
    return taken;
  }

  /** The time before which every bucket of a stage has folded its events. */
  long foldedTo(FoldKey stage, RunContext run) {
    LongSummaryStatistics times =
        of(stage).mapToLong(FlushReport.Standing::foldedTo).summaryStatistics();
    return times.getCount() < run.bucketsOf(stage) ? Micros.EARLIEST : times.getMin();
  }

  /** The time at or after which no bucket has folded any. */
  long horizon() {
    return standings.values().stream()
        .mapToLong(FlushReport.Standing::foldedTo)
        .max()
        .orElseThrow();
  }

  /** Whether some key may yet add to a day's sums. */
  boolean holdsOpen(int day) {
    return standings.values().stream().anyMatch(standing -> standing.openDays().contains(day));
  }

  StreamManifest manifest(StreamPlan plan, RunContext run) {
    long watermark = foldedTo(FoldKey.VISITOR, run);
    StreamManifest.State state =
        new StreamManifest.State(
            of(FoldKey.VISITOR).mapToLong(FlushReport.Standing::keys).sum(),
            standings.values().stream().mapToLong(FlushReport.Standing::bytes).sum());
    return new StreamManifest(
        StreamManifest.VERSION,
        plan.run(),
        "analyze",
        plan.started(),
        Instant.now().toString(),
        null,
        commits,
        plan.flags(),
        StreamManifest.inputsOf(plan, tally.offsets),
        tally.counts(),
        tally.excluded,
        tally.rejected,
        tally.rejectExamples,
        tally.placeholders,
        figures,
        watermark == Micros.EARLIEST ? null : Micros.toInstant(watermark).toString(),
        state,
        List.of(),
        List.copyOf(tally.warnings),
        Map.of());
  }

  private Stream<FlushReport.Standing> of(FoldKey stage) {
    return standings.values().stream().filter(standing -> standing.stage() == stage);
  }
}
