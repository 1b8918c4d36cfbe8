package dev.footfall.options;

import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code expire}. Its input is one folder that {@code analyze} wrote. */
public interface ExpireOptions extends InputOptions {
  @Description("The first day to keep, such as 2026-03-01.")
  @Nullable String getBefore();

  void setBefore(String value);
}
