package dev.footfall.spend.internal;

import dev.footfall.source.internal.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whose report a spend file is. Their reports name no source, so it is told by the header. */
enum AdNetwork {
  GOOGLE("google"),
  META("facebook"),
  MICROSOFT("bing"),
  UNKNOWN(null);

  final @Nullable String source;

  AdNetwork(@Nullable String source) {
    this.source = source;
  }

  static AdNetwork of(List<String> header) {
    List<String> names = header.stream().map(Spelling::essence).toList();
    if (names.stream().anyMatch(name -> name.startsWith("amountspent"))) {
      return META;
    } else if (names.contains("spend")
        && hasAny(names, "timeperiod", "gregoriandate", "accountnumber", "addistribution")) {
      return MICROSOFT;
    }
    boolean isGoogle =
        names.containsAll(List.of("day", "campaign", "cost"))
            && hasAny(names, "currencycode", "campaignstatus", "campaignstate", "impr");
    return isGoogle ? GOOGLE : UNKNOWN;
  }

  private static boolean hasAny(List<String> names, String... wanted) {
    return List.of(wanted).stream().anyMatch(names::contains);
  }
}
