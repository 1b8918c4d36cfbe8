package dev.footfall.pipelines.internal;

import dev.footfall.options.InputOptions;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import org.apache.beam.sdk.options.PipelineOptions;

/** A command. One that lives outside this module is found as a service. */
public interface Command {
  /** What users type. */
  String name();

  /** What it does, in a line. */
  String summary();

  /** Flags that show a usual use. */
  String example();

  /** Its flags. */
  Class<? extends PipelineOptions> options();

  /** Whether it is a Beam job, so that its help offers {@code --runner}. */
  default boolean usesRunner() {
    return InputOptions.class.isAssignableFrom(options());
  }

  /** Does the work; {@link UnusableInputException} if the flags or the input are at fault. */
  void run(PipelineOptions options, Console console) throws IOException;
}
