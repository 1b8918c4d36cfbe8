package dev.footfall.benchmarks;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The flags of a benchmark. Each benchmark has its own default sizes. */
final class Flags {
  static final String HELP =
      """
        --hits=N         the size of the feed (daily: of one day)
        --days=N         how many days daily, backfill and stream have
        --runs=N         report the median of this many runs (speed, scale, startup, s3)
        --runners=A,B    of default, direct, flink and spark (heavy-visitor, startup, tables)
        --rows=A,B       the jobs that all times, such as csv,ga4,enrich
        --scale=X        what all multiplies its large inputs by; 0 leaves only the small ones
        --input=PATH     the delivery that startup reads
        --feeds=DIR      where generated feeds are kept for the next time
      """;

  private static final Set<String> COUNTS = Set.of("hits", "days", "runs");
  private static final Set<String> TEXTS = Set.of("runners", "rows", "scale", "input", "feeds");

  private final Map<String, String> values = new HashMap<>();

  /** Throws {@link IllegalArgumentException} for a flag that is unknown or malformed. */
  Flags(List<String> arguments) {
    for (String argument : arguments) {
      String[] parts = argument.replaceFirst("^--", "").split("=", 2);
      if (parts.length < 2 || !(COUNTS.contains(parts[0]) || TEXTS.contains(parts[0]))) {
        throw new IllegalArgumentException("Unknown flag: " + argument);
      }
      if (COUNTS.contains(parts[0]) && !parts[1].matches("[1-9]\\d{0,8}")) {
        throw new IllegalArgumentException(argument + " needs a number from 1 to 999999999");
      }
      if (parts[0].equals("scale") && !parts[1].matches("\\d{1,2}(\\.\\d+)?")) {
        throw new IllegalArgumentException(argument + " needs a number below 100, such as 0.5");
      }
      values.put(parts[0], parts[1]);
    }
  }

  int count(String name, int otherwise) {
    String value = values.get(name);
    return value == null ? otherwise : Integer.parseInt(value);
  }

  Path path(String name, Path otherwise) {
    return Path.of(values.getOrDefault(name, otherwise.toString())).toAbsolutePath().normalize();
  }

  double scale() {
    return Double.parseDouble(values.getOrDefault("scale", "1"));
  }

  List<String> runners(String otherwise) {
    return list("runners", otherwise);
  }

  List<String> list(String name, String otherwise) {
    return List.of(values.getOrDefault(name, otherwise).split(",", -1));
  }
}
