package dev.footfall.pipelines.internal;

import dev.footfall.stream.internal.StreamPlanner;
import dev.footfall.stream.internal.StreamRequest;
import java.io.IOException;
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

  /** Sets the runner up for a launch. */
  default void prepare(PipelineOptions options, StreamRequest request, StreamPlanner.Launch launch)
      throws IOException {}
}
