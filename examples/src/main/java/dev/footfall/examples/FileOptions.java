package dev.footfall.examples;

import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.Validation;

/** The examples' flags, beside the runner's. */
public interface FileOptions extends PipelineOptions {
  @Description("An Adobe feed, or a table of events.")
  @Validation.Required
  String getInput();

  void setInput(String value);

  @Description("The text file to write.")
  @Validation.Required
  String getOutput();

  void setOutput(String value);
}
