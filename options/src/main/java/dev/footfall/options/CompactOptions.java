package dev.footfall.options;

import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code compact}. Its input is one folder that {@code analyze} wrote. */
public interface CompactOptions extends InputOptions {
  @Description("The size, in megabytes, from which a file is left alone. Default: 128.")
  @Nullable Integer getTargetMegabytes();

  void setTargetMegabytes(Integer value);
}
