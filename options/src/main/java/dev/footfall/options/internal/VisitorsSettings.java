package dev.footfall.options.internal;

import dev.footfall.options.VisitorsOptions;
import dev.footfall.source.UnusableInputException;
import dev.footfall.visitors.internal.Purchase;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checked flags of {@code visitors}.
 *
 * @param purchase what visitors must have bought; null to keep them all
 */
public record VisitorsSettings(
    String input, String output, @Nullable Purchase purchase, @Nullable String section) {
  public static VisitorsSettings of(VisitorsOptions options) {
    List<String> inputs = FlagValues.required(options.getInput(), "input", "FOLDER");
    if (inputs.size() > 1) {
      throw new UnusableInputException("visitors reads one folder. Give --input once.");
    }
    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    return new VisitorsSettings(inputs.get(0), output, purchase(options), options.getSection());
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
    LocalDate from = day("from", options.getFrom(), LocalDate.MIN);
    LocalDate to = day("to", options.getTo(), LocalDate.MAX);
    if (to.isBefore(from)) {
      throw FlagValues.wrong("to", to, "on or after --from=" + from + ".");
    }
    return new Purchase(product.equals("any") ? null : product, from, to);
  }

  private static LocalDate day(String flag, @Nullable String text, LocalDate byDefault) {
    try {
      return text == null ? byDefault : LocalDate.parse(text.strip());
    } catch (DateTimeParseException e) {
      throw FlagValues.wrong(flag, e.getParsedString(), "a day. Write it like 2026-03-01.");
    }
  }
}
