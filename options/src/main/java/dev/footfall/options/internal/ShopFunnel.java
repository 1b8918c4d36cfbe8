package dev.footfall.options.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.behaviour.internal.FunnelQuestion;
import dev.footfall.condition.internal.Condition;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The funnel that the report shows.
 *
 * @param names what the page calls each step
 * @param isDefault whether the steps are a guess at a shop's, of which a folder may lack some
 */
public record ShopFunnel(
    List<Condition> steps, List<String> names, boolean isDefault, Duration window) {
  private static final List<String> SHOP_NAMES =
      List.of("Product view", "Cart", "Checkout", "Order");

  /** From {@code --steps} and {@code --window}. */
  public static ShopFunnel of(@Nullable String text, @Nullable String window) {
    List<Condition> steps =
        Condition.parseSteps("--steps", requireNonNullElse(text, FunnelQuestion.SHOP_STEPS));
    return new ShopFunnel(
        steps,
        text == null ? SHOP_NAMES : steps.stream().map(Condition::text).toList(),
        text == null,
        FlagValues.duration("window", requireNonNullElse(window, "1d")));
  }
}
