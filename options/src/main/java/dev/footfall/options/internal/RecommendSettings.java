package dev.footfall.options.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.options.RecommendOptions;
import dev.footfall.source.UnusableInputException;
import java.util.List;

/**
 * The checked flags of {@code recommend}.
 *
 * @param holdout the share of sessions to test on; 0 for no test
 */
public record RecommendSettings(
    String input, String output, int top, double holdout, boolean json) {
  private static final int MOST = 1_000;

  public static RecommendSettings of(RecommendOptions options) {
    List<String> inputs = FlagValues.required(options.getInput(), "input", "FOLDER");
    if (inputs.size() > 1) {
      throw new UnusableInputException("recommend reads one folder. Give --input once.");
    }
    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    int top = requireNonNullElse(options.getTop(), 20);
    if (top < 1 || top > MOST) {
      throw FlagValues.wrong("top", top, "from 1 to " + MOST + ".");
    }
    return new RecommendSettings(
        inputs.get(0), output, top, holdout(options), requireNonNullElse(options.getJson(), false));
  }

  private static double holdout(RecommendOptions options) {
    if (!requireNonNullElse(options.getHoldout(), options.getHoldoutShare() != null)) {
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
