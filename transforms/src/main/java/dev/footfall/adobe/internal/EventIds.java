package dev.footfall.adobe.internal;

import dev.footfall.source.UnusableInputException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids in an event list, and the names by which people know them. */
final class EventIds {
  static final int NONE = -1;
  static final int PURCHASE = 1;
  static final int PRODUCT_VIEW = 2;
  static final int CAMPAIGN_VIEW = 20;

  private static final Map<String, Integer> STANDARD =
      Map.of(
          "purchase", PURCHASE,
          "prodview", PRODUCT_VIEW,
          "scopen", 10,
          "sccheckout", 11,
          "scadd", 12,
          "scremove", 13,
          "scview", 14);
  private static final Pattern CUSTOM = Pattern.compile("(?i)event([1-9]\\d{0,2}|1000)");
  private static final Pattern EVAR = Pattern.compile("(?i)evar([1-9]\\d{0,2})");

  private EventIds() {}

  /** The id of an event that the user named with a flag. */
  static int named(String name, String flag) {
    Matcher custom = CUSTOM.matcher(name);
    if (custom.matches()) {
      int number = Integer.parseInt(custom.group(1));
      return number <= 100 ? 199 + number : 20_100 + number - 101;
    }
    Integer standard = STANDARD.get(name.toLowerCase(Locale.ROOT));
    if (standard == null) {
      throw new UnusableInputException(
          flag
              + " names "
              + name
              + ", which is no Adobe event. Use event1 to event1000, purchase,"
              + " prodView, scOpen, scCheckout, scAdd, scRemove or scView.");
    }
    return standard;
  }

  /** The event that says a persistent variable was set on this hit; {@link #NONE} for others. */
  static int instanceOf(String variable) {
    Matcher evar = EVAR.matcher(variable);
    if (evar.matches()) {
      int number = Integer.parseInt(evar.group(1));
      return number <= 100 ? 99 + number : 10_000 + number - 101;
    }
    return variable.equalsIgnoreCase("campaign") ? CAMPAIGN_VIEW : NONE;
  }
}
