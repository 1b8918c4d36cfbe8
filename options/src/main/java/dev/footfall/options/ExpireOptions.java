package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code expire}. Its input is one folder that {@code analyze} wrote. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input before")
public interface ExpireOptions extends InputOptions {
  @Override
  @Description("The folder that analyze wrote, on disk or S3. It is changed in place.")
  @Nullable List<String> getInput();

  @Description("The first day to keep, such as 2026-03-01.")
  @Nullable String getBefore();

  void setBefore(String value);
}
