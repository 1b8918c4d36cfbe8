package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code report}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input output")
@FlagGroup(title = "What it shows", flags = "account from to steps window")
public interface ReportOptions extends InputOptions {
  @Override
  @Description("A folder that analyze wrote.")
  @Nullable List<String> getInput();

  @Description("The HTML file to write.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Description("The one account to show. Default: the six busiest.")
  @Nullable String getAccount();

  void setAccount(String value);

  @Description("The first day to show, such as 2026-03-01.")
  @Nullable String getFrom();

  void setFrom(String value);

  @Description("The last day to show.")
  @Nullable String getTo();

  void setTo(String value);

  @Description(
      "The steps of the report's funnel, written as for funnel. Default: product view, cart, checkout, order.")
  @Nullable String getSteps();

  void setSteps(String value);

  @Description("How long after the first of those steps the others may come. Default: 1d.")
  @Nullable String getWindow();

  void setWindow(String value);
}
