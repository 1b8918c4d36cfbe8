package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags that {@code funnel} and {@code retention} share. */
@FlagGroup(title = "Who is counted", flags = "account from to per by")
public interface QuestionOptions extends InputOptions {
  @Override
  @Description("The folder that analyze wrote, on disk or S3. It needs the table events.")
  @Nullable List<String> getInput();

  @Description("The one account to count. Default: all.")
  @Nullable String getAccount();

  void setAccount(String value);

  @Description("The first day on which an attempt or a cohort may begin, such as 2026-03-01.")
  @Nullable String getFrom();

  void setFrom(String value);

  @Description(
      "The last such day. A funnel's later steps may come after it; retention's returns may not.")
  @Nullable String getTo();

  void setTo(String value);

  @Description(
      "A column of events, such as device. Each person goes by its value in their first event that counts.")
  @Nullable String getBy();

  void setBy(String value);

  @Description(
      "What is counted: person, across devices; visitor; or, in a funnel, session. Default: person.")
  @Nullable String getPer();

  void setPer(String value);
}
