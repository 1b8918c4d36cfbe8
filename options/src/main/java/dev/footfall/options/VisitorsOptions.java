package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code visitors}. Its input is one folder that {@code analyze} wrote. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input output per")
@FlagGroup(title = "Buyers only", flags = "bought from to")
public interface VisitorsOptions extends InputOptions {
  @Override
  @Description("The folder that analyze wrote, on disk or S3.")
  @Nullable List<String> getInput();

  @Description(
      "A folder or s3:// address, in which visitors/ is replaced. It may be the input folder.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Description(
      "The column of the site section, which analyze must have had in --keep. Default: post_channel or site_section.")
  @Nullable String getSection();

  void setSection(String value);

  @Description("visitor, or person for one row across a user's devices. Default: visitor.")
  @Nullable String getPer();

  void setPer(String value);

  @Description("Keep only the visitors who bought this product id, or any.")
  @Nullable String getBought();

  void setBought(String value);

  @Description("With --bought, the first day of the purchase, such as 2026-03-01.")
  @Nullable String getFrom();

  void setFrom(String value);

  @Description("With --bought, the last day of the purchase.")
  @Nullable String getTo();

  void setTo(String value);
}
