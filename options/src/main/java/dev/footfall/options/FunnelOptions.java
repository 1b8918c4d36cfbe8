package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code funnel}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input steps window")
public interface FunnelOptions extends QuestionOptions {
  @Description(
      "Conditions with > between. A condition is COLUMN=VALUE or COLUMN!=VALUE on events, with * for any text, joined by & and |.")
  @Nullable String getSteps();

  void setSteps(String value);

  @Description("How long after the first step the others may come. Default: 1d.")
  @Nullable String getWindow();

  void setWindow(String value);
}
