package dev.footfall.runners.direct.internal;

import dev.footfall.options.internal.CommandLine;
import dev.footfall.pipelines.internal.Engine;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/** The direct runner, without the checks that are meant for tests. */
public final class DirectEngine implements Engine {
  @Override
  public String name() {
    return "direct";
  }

  /** A thread with no task spins, on a core that Java's compilers could use. */
  @Override
  public void expectTasks(int most, PipelineOptions options) {
    DirectOptions direct = options.as(DirectOptions.class);
    direct.setTargetParallelism(Math.min(direct.getTargetParallelism(), most));
  }

  @Override
  public void setDefaults(CommandLine flags) {
    flags.setDefault("enforceImmutability", "false");
    flags.setDefault("enforceEncodability", "false");
    // The default is never under 3, and each thread takes a core's share of the heap.
    flags.setDefault(
        "targetParallelism", Integer.toString(Runtime.getRuntime().availableProcessors()));
  }
}
