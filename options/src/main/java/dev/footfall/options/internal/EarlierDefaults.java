package dev.footfall.options.internal;

import java.util.Map;
import java.util.TreeMap;

/** What a folder did before a flag's default changed, as the value that the flag keeps there. */
public final class EarlierDefaults {
  /** Every folder that has today's defaults stores this flag. */
  private static final String SIGN_OF_TODAY = "keepCase";

  private EarlierDefaults() {}

  /** A folder's kept flags, with those that its release left unsaid. */
  static Map<String, String> filledIn(Map<String, String> kept) {
    if (kept.isEmpty() || kept.containsKey(SIGN_OF_TODAY)) {
      return kept;
    }
    Map<String, String> all = new TreeMap<>(kept);
    all.put("keepCase", "true");
    all.putIfAbsent("excludeBots", "false");
    return all;
  }
}
