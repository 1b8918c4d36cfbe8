package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code recommend}. Its input is one folder that {@code analyze} wrote. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input output top")
public interface RecommendOptions extends InputOptions {
  @Override
  @Description("The folder that analyze wrote, on disk or S3.")
  @Nullable List<String> getInput();

  @Description(
      "A folder or s3:// address, in which recommendations/ is replaced. It may be the input folder.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Description("How many products to list beside each, from 1 to 1000. Default: 20.")
  @Nullable Integer getTop();

  void setTop(Integer value);

  @Description(
      "Also learn from the earlier sessions alone, and report the hit rate and MRR at 20 on the latest, beside those of popularity.")
  @Nullable Boolean getHoldout();

  void setHoldout(Boolean value);

  @Description("The share of sessions that --holdout tests on. Default: 0.1.")
  @Nullable String getHoldoutShare();

  void setHoldoutShare(String value);

  @Description("Also write recommendations-json/ACCOUNT/PRODUCT.json, for a CDN.")
  @Nullable Boolean getJson();

  void setJson(Boolean value);
}
