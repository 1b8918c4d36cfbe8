package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code forget}. Its input is one folder that {@code analyze} wrote. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input users visitors")
public interface ForgetOptions extends InputOptions, RulesOptions {
  @Override
  @Description("The folder that analyze wrote, on disk or S3. It is changed in place.")
  @Nullable List<String> getInput();

  @Description("A text file of the visitors to erase: one id a line, as in the visitor_id column.")
  @Nullable String getVisitors();

  void setVisitors(String value);

  @Description(
      "A text file of the users to erase, with every device that they were seen on: one id a line, as in the user_id column.")
  @Nullable String getUsers();

  void setUsers(String value);

  @Description("The encoding of text files. Default: UTF-8.")
  @Nullable String getEncoding();

  void setEncoding(String value);
}
