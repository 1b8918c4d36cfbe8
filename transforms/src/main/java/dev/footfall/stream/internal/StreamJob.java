package dev.footfall.stream.internal;

import dev.footfall.analysis.internal.AnalysisPlan;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;

/**
 * What every worker knows of a launch.
 *
 * @param flushInterval how often each bucket folds and writes
 */
public record StreamJob(
    StreamFolder folder,
    AnalysisPlan analysis,
    int run,
    long launch,
    int buckets,
    long horizon,
    Duration flushInterval)
    implements Serializable {

  public static StreamJob of(
      StreamFolder folder, StreamPlan plan, AnalysisPlan analysis, Duration flushInterval) {
    return new StreamJob(
        folder, analysis, plan.run(), plan.launch(), plan.buckets(), plan.horizon(), flushInterval);
  }

  Publisher publisher() {
    return new Publisher(folder, run, launch);
  }

  /** Attempts at the same step share a folder, so publishing one clears away the others. */
  Staging staging(String step) {
    return new Staging(folder.root(), run, step);
  }

  /** The state file that the run before left for a part of this one. */
  Optional<String> handedOver(String part) {
    return run == 1
        ? Optional.empty()
        : Optional.of(folder.resolve(StreamFolder.statePath(run - 1, part + ".state")));
  }

  /** A state file for the next run. */
  StagedFile handOver(Staging staging, String part) {
    return new StagedFile(staging.newPath(), StreamFolder.statePath(run, part + ".state"), 0);
  }
}
