package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code paths}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input by models order")
@FlagGroup(title = "A folder's journeys", flags = "account from to lookback touchesFrom")
@FlagGroup(title = "A file of paths", flags = "encoding decimalMark")
public interface PathsOptions extends InputOptions {
  @Override
  @Description(
      "A folder that analyze wrote, or a CSV file with the columns path (a > b > c), total_conversions, total_conversion_value and total_null.")
  @Nullable List<String> getInput();

  @Description("Any of markov, shapley, first_touch, last_touch and linear. Default: all.")
  @Nullable String getModels();

  void setModels(String value);

  @Description(
      "How many of the latest touches make a state of the Markov chain, from 1 to 4. Default: 1.")
  @Nullable Integer getOrder();

  void setOrder(Integer value);

  @Description(
      "For a folder, what earns the credit: channel, campaign, source or channel_group. Default: channel, unless no touch has one.")
  @Nullable String getBy();

  void setBy(String value);

  @Description("For a folder, the first day on which a journey may end, such as 2026-03-01.")
  @Nullable String getFrom();

  void setFrom(String value);

  @Description("For a folder, the last day on which a journey may end.")
  @Nullable String getTo();

  void setTo(String value);

  @Description("For a folder, the one account to count. Default: all.")
  @Nullable String getAccount();

  void setAccount(String value);

  @Description(
      "For a folder, how old a touch may be and still earn credit, or session. Default: that of analyze.")
  @Nullable String getLookback();

  void setLookback(String value);

  @Description(
      "For a folder, touches; events, for one that lacks them; or sessions, which have only their first touch. Default: the first of these that the folder has.")
  @Nullable String getTouchesFrom();

  void setTouchesFrom(String value);

  @Description("A file's encoding. Default: UTF-8.")
  @Nullable String getEncoding();

  void setEncoding(String value);

  @Description("The decimal mark of a file that does not show its own: point or comma.")
  @Nullable String getDecimalMark();

  void setDecimalMark(String value);
}
