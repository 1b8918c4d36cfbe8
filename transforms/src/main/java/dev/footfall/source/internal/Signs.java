package dev.footfall.source.internal;

import dev.footfall.event.Event;
import java.util.Collection;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Currency signs. One that several currencies share, such as {@code $}, names none, but rules out
 * the others. A reader gives it as the event's currency, and it is taken off once it is checked.
 */
public final class Signs {
  private static final Map<String, String> SURE = Map.of("€", "EUR", "£", "GBP", "₹", "INR");
  private static final Set<String> YEN = Set.of("JPY", "CNY");
  private static final Set<String> DOLLARS_AND_PESOS =
      Set.of(
          "ARS", "AUD", "BBD", "BMD", "BND", "BRL", "BSD", "BZD", "CAD", "CLP", "COP", "CUP", "DOP",
          "FJD", "GYD", "HKD", "JMD", "KYD", "LRD", "MOP", "MXN", "NAD", "NIO", "NZD", "SBD", "SGD",
          "SRD", "TTD", "TWD", "USD", "UYU", "XCD");

  private Signs() {}

  /** The code of a sign that names one currency; any other sign or code as it is. */
  public static @Nullable String codeIfSure(@Nullable String unit) {
    return unit == null ? null : SURE.getOrDefault(unit, unit);
  }

  public static boolean isSign(@Nullable String unit) {
    return unit != null
        && !unit.isEmpty()
        && Character.getType(unit.charAt(unit.length() - 1)) == Character.CURRENCY_SYMBOL;
  }

  /** Whether two codes or signs can be of one currency. */
  public static boolean agree(String one, String other) {
    return one.equalsIgnoreCase(other)
        || (isSign(one) != isSign(other) && (isSign(one) ? fits(one, other) : fits(other, one)));
  }

  /** Some codes and signs, without each sign that may stand for one of the codes. */
  public static List<String> distinct(Collection<String> units) {
    return units.stream()
        .filter(
            unit ->
                !isSign(unit)
                    || units.stream().noneMatch(code -> !isSign(code) && fits(unit, code)))
        .toList();
  }

  /** The event, with no currency if all that it has is a sign. */
  public static Event takenOff(Event event) {
    return isSign(event.currency()) ? event.toBuilder().currency(null).build() : event;
  }

  private static boolean fits(String sign, String written) {
    String code = written.toUpperCase(Locale.ROOT);
    if (sign.endsWith("$")) {
      // The letters before it begin the code, as in A$, or are its usual ones, as in R$.
      return DOLLARS_AND_PESOS.contains(code)
          && (code.startsWith(sign.substring(0, sign.length() - 1))
              || sign.equals(Currency.getInstance(code).getSymbol(Locale.US)));
    } else if (sign.endsWith("¥")) {
      return YEN.contains(code);
    } else if (SURE.containsValue(code)) {
      return code.equals(SURE.get(sign));
    }
    return !sign.equals("€") && !DOLLARS_AND_PESOS.contains(code) && !YEN.contains(code);
  }
}
