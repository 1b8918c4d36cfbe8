package dev.footfall.options.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.options.VisitorsOptions;
import dev.footfall.source.UnusableInputException;
import dev.footfall.visitors.internal.Per;
import dev.footfall.visitors.internal.Purchase;
import org.jspecify.annotations.Nullable;

/**
 * The checked flags of {@code visitors}.
 *
 * @param purchase what visitors must have bought; null to keep them all
 */
public record VisitorsSettings(
    String input, String output, Per per, @Nullable Purchase purchase, @Nullable String section) {
  public static VisitorsSettings of(VisitorsOptions options) {
    String input = FlagValues.onlyInput(options, "FOLDER");

    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    Per per = FlagValues.choice("per", requireNonNullElse(options.getPer(), "visitor"), Per.class);
    return new VisitorsSettings(input, output, per, purchase(options), options.getSection());
  }

  private static @Nullable Purchase purchase(VisitorsOptions options) {
    if (options.getBought() == null) {
      if (options.getFrom() != null || options.getTo() != null) {
        throw new UnusableInputException(
            "--from and --to are the days of a purchase. Add --bought=PRODUCT or --bought=any.");
      }
      return null;
    }
    String product = FlagValues.required(options.getBought(), "bought", "any").strip();
    DayRange days = DayRange.of(options.getFrom(), options.getTo());
    return new Purchase(product.equals("any") ? null : product, days.from(), days.to());
  }
}
