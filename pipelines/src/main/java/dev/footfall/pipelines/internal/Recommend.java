package dev.footfall.pipelines.internal;

import dev.footfall.options.InputOptions;
import dev.footfall.source.UnusableInputException;
import org.apache.beam.sdk.options.PipelineOptions;

/** A command that is not built yet. */
public final class Recommend implements Command {
  @Override
  public String name() {
    return "recommend";
  }

  @Override
  public String summary() {
    return "Not built yet.";
  }

  @Override
  public String example() {
    return "";
  }

  @Override
  public Class<? extends PipelineOptions> options() {
    return InputOptions.class;
  }

  @Override
  public void run(PipelineOptions options, Console console) {
    throw new UnusableInputException(name() + " is not built yet.");
  }
}
