package dev.footfall.options;

import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The flag that every command that reads something has. */
public interface InputOptions extends PipelineOptions {
  @Description("What the command reads.")
  @Nullable List<String> getInput();

  void setInput(List<String> value);
}
