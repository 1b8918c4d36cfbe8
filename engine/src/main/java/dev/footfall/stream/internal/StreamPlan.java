package dev.footfall.stream.internal;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.footfall.kafka.internal.ReadPlan;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stream folder's latest run. A run lasts from its start offsets to its end offsets, if it has
 * any, over as many launches as that takes.
 *
 * @param version of this format
 * @param launch when the command was last started, in milliseconds; no earlier launch may publish
 * @param flags the values that flags keep when they are left out
 * @param horizon before which a run with an end makes its rows final, in microseconds
 * @param checkpoints the folder of the run's checkpoints, if it has one
 */
@JsonIgnoreProperties("counted_duplicates")
public record StreamPlan(
    int version,
    int run,
    String started,
    long launch,
    int buckets,
    Map<String, String> flags,
    ReadPlan reading,
    long horizon,
    @Nullable String checkpoints) {
  static final int VERSION = 2;

  /** Whether today's job can restore its checkpoints. Version 1 of analyze had other steps. */
  boolean canResume() {
    return checkpoints != null && (version > 1 || reading.readsRaw());
  }

  /** Where this launch writes its checkpoints, apart from those of earlier ones. */
  public Optional<String> checkpointsOfLaunch() {
    return Optional.ofNullable(checkpoints).map(folder -> folder + "/" + launch);
  }

  StreamPlan withLaunch(long later) {
    return new StreamPlan(
        version, run, started, later, buckets, flags, reading, horizon, checkpoints);
  }
}
