package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code compact}. Its input is one folder that {@code analyze} wrote. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input")
public interface CompactOptions extends InputOptions {
  @Override
  @Description("The folder that analyze wrote, on disk or S3. It is changed in place.")
  @Nullable List<String> getInput();

  @Description("The size, in megabytes, from which a file is left alone. Default: 128.")
  @Nullable Integer getTargetMegabytes();

  void setTargetMegabytes(Integer value);
}
