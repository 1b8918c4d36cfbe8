package dev.footfall.options;

import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The flag of the commands that take rules and tables of your own. */
public interface RulesOptions extends PipelineOptions {
  @Description("Jars with rules and tables of your own, with commas between.")
  @Nullable String getRules();

  void setRules(String value);
}
