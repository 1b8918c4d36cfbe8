package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code status}. Its input is one folder that {@code analyze} wrote. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input maxAge format account askKafka")
public interface StatusOptions extends InputOptions {
  @Override
  @Description("The folder that analyze wrote, on disk or S3. It is only read.")
  @Nullable List<String> getInput();

  @Description("text or json. Default: text.")
  @Nullable String getFormat();

  void setFormat(String value);

  @Description("Exit with 1 if an account's newest event is older than this, such as 36h.")
  @Nullable String getMaxAge();

  void setMaxAge(String value);

  @Description("The one account that --maxAge is for. Default: all.")
  @Nullable String getAccount();

  void setAccount(String value);

  @Description("Ask a stream's brokers how many records it has yet to read.")
  boolean getAskKafka();

  void setAskKafka(boolean value);
}
