package dev.footfall.options.internal;

import dev.footfall.schema.internal.ExtraColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What a folder of version 1 did before some defaults changed, as the values that flags keep. */
public final class EarlierDefaults {
  private static final String TABLES =
      "events,sessions,conversions,items,attribution,daily,hourly,campaigns,product_stats,uniques,rejects";

  private static final List<Change> CHANGES =
      List.of(
          new Change("touches", "campaign", "campaign,referrer"),
          new Change("keepCase", "true", "false"),
          new Change("excludeBots", "false", "true"),
          new Change("attributeBy", "visitor", "person"),
          new Change("lateRows", "reject", "mend"),
          new Change("tables", TABLES, "all"));

  private record Change(String flag, String before, String today) {}

  private EarlierDefaults() {}

  /** A folder's kept flags, with those that version 1 left unsaid. */
  static Map<String, String> filledIn(Map<String, String> kept) {
    // Every later folder stores this one.
    if (kept.isEmpty() || kept.containsKey("keepCase")) {
      return kept;
    }
    Map<String, String> all = new TreeMap<>(kept);
    all.remove("tables", "all");
    CHANGES.forEach(change -> all.putIfAbsent(change.flag(), change.before()));
    all.put(ExtraColumns.BEGUN_IN, "1");
    return all;
  }

  /** A cron line that says --tables=all still means the tables that its folder has. */
  static boolean meansKeptTables(String given, Map<String, String> kept) {
    return given.equals("all")
        && kept.containsKey(ExtraColumns.BEGUN_IN)
        && TABLES.equals(kept.get("tables"));
  }

  /** Whether any flag still has the value that was the default of version 1. */
  static boolean areIn(Map<String, String> flags) {
    return !flagsOfToday(flags).isEmpty();
  }

  /** For a folder of version 1, says how to move it to today's defaults. */
  public static Optional<String> advice(Map<String, String> flags, boolean hasStream) {
    return flags.containsKey(ExtraColumns.BEGUN_IN) && areIn(flags)
        ? Optional.of(
            "This folder keeps the defaults of an earlier release. "
                + (hasStream
                    ? "A stream cannot be rebuilt, so for today's, start a new --output. It would have "
                    : "To move it to today's, run analyze with --rebuild ")
                + String.join(" ", flagsOfToday(flags)))
        : Optional.empty();
  }

  private static List<String> flagsOfToday(Map<String, String> flags) {
    List<String> today = new ArrayList<>();
    for (Change change : CHANGES) {
      if (change.before().equals(flags.get(change.flag()))) {
        today.add("--" + change.flag() + "=" + change.today());
      }
    }
    return today;
  }
}
