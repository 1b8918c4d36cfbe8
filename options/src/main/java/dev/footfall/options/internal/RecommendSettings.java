package dev.footfall.options.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.options.RecommendOptions;

/**
 * The checked flags of {@code recommend}.
 *
 * @param holdout the share of sessions to test on; 0 for no test
 */
public record RecommendSettings(
    String input, String output, int top, double holdout, boolean json) {
  private static final int MOST = 1_000;

  public static RecommendSettings of(RecommendOptions options) {
    String input = FlagValues.onlyInput(options, "FOLDER");

    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    int top = requireNonNullElse(options.getTop(), 20);
    FlagValues.checkCount("top", top, MOST);

    return new RecommendSettings(
        input, output, top, holdout(options), requireNonNullElse(options.getJson(), false));
  }

  private static double holdout(RecommendOptions options) {
    if (!requireNonNullElse(options.getHoldout(), options.getHoldoutShare() != null)) {
      FlagValues.refuseUnused("holdoutShare", options.getHoldoutShare(), "--holdout");
      return 0;
    }
    String text = requireNonNullElse(options.getHoldoutShare(), "0.1");
    double share = FlagValues.share("holdoutShare", text);
    if (share == 0 || share == 1) {
      throw FlagValues.wrong("holdoutShare", text, "above 0 and below 1.");
    }
    return share;
  }
}
