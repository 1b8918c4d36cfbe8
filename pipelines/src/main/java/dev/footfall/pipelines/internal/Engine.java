package dev.footfall.pipelines.internal;

import dev.footfall.options.internal.CommandLine;
import java.io.IOException;

/** A runner's module, which is found as a service, and knows the settings that suit Footfall. */
public interface Engine {
  /** {@code direct}, {@code flink} or {@code spark}. */
  String name();

  /** Fills in the runner's flags that the user left out. */
  void setDefaults(CommandLine flags) throws IOException;

  /** Whether the JVM was started for Footfall, and not by a cluster's own client. */
  default boolean ownsTheJvm() {
    return true;
  }

  /** How it reads a topic. */
  default StreamEngine streaming() {
    return new StreamEngine() {};
  }
}
