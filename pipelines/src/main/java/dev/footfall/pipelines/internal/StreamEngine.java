package dev.footfall.pipelines.internal;

import dev.footfall.stream.internal.Savepoint;
import dev.footfall.stream.internal.StreamPlanner;
import dev.footfall.stream.internal.StreamRequest;
import java.io.IOException;
import java.util.Optional;
import org.apache.beam.sdk.options.PipelineOptions;

/** How a runner reads a topic. The defaults are the direct runner's. */
public interface StreamEngine {
  /**
   * Whether it has event-time timers on unbounded input. If not, it reads up to an end as a batch.
   */
  default boolean streams() {
    return true;
  }

  /** Whether it can resume from {@code --checkpointDir}. */
  default boolean checkpoints() {
    return false;
  }

  /** Refuses a request that the runner cannot carry out, before anything is written. */
  default void check(PipelineOptions options, StreamRequest request) {}

  /** Whether the cluster has itself recovered the stream's job, so that none is to be started. */
  default boolean hasRecoveredJob() {
    return false;
  }

  /** The savepoint that the user or the cluster says to resume from. */
  default Optional<Savepoint> savepoint(PipelineOptions options) throws IOException {
    return Optional.empty();
  }

  /** Whether a launch is left to the cluster, with no command to wait for it. */
  default boolean detaches(StreamPlanner.Launch launch) {
    return false;
  }

  /** Sets the runner up for a launch. */
  default void prepare(PipelineOptions options, StreamRequest request, StreamPlanner.Launch launch)
      throws IOException {}
}
