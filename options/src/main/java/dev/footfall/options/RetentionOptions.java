package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code retention}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input period event cohorts")
public interface RetentionOptions extends QuestionOptions {
  @Description("day, week or month, in local time. Weeks begin on Monday. Default: week.")
  @Nullable String getPeriod();

  void setPeriod(String value);

  @Description(
      "The condition that makes a person active, such as kind=conversion. Default: any event but an ad's or a refund.")
  @Nullable String getEvent();

  void setEvent(String value);

  @Description(
      "first, for those first seen in a period; or recurring, for all who were active in it. Default: first.")
  @Nullable String getCohorts();

  void setCohorts(String value);
}
