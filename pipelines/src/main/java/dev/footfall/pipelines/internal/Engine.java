package dev.footfall.pipelines.internal;

import dev.footfall.options.internal.CommandLine;
import java.io.IOException;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** A runner's module, which is found as a service, and knows the settings that suit Footfall. */
public interface Engine {
  /** {@code direct}, {@code flink} or {@code spark}. */
  String name();

  /** Fills in the runner's flags that the user left out. */
  void setDefaults(CommandLine flags) throws IOException;

  /** Says that no step of a pipeline has more than so many tasks. */
  default void expectTasks(int most, PipelineOptions options) {}

  /**
   * Ends the program, with its failure if it had one. Runners leave threads that would keep a JVM
   * up, but a JVM that belongs to a cluster must be left to it.
   */
  default void exit(@Nullable Failure failure) {
    System.exit(Failure.statusOf(failure));
  }

  /** How it reads a topic. */
  default StreamEngine streaming() {
    return new StreamEngine() {};
  }
}
