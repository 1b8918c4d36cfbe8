package dev.footfall.snowplow.internal.enrichment;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * A list of ua-parser's rules, of which the first that matches decides. The library would run each
 * of some hundreds of patterns; this runs only those whose required text the agent has.
 *
 * @param <T> what a rule makes of an agent
 */
final class FirstMatch<T> {
  private final List<Function<String, T>> parsers;
  private final PatternIndex patterns;
  private final T otherwise;

  /** With the library's way to make a parser of some rules. */
  FirstMatch(
      List<Map<String, String>> rules,
      Function<List<Map<String, String>>, Function<String, T>> library) {
    this.otherwise = library.apply(List.of()).apply("");
    this.parsers = rules.stream().map(rule -> library.apply(List.of(rule))).toList();
    this.patterns =
        new PatternIndex(rules.stream().map(rule -> requireNonNull(rule.get("regex"))).toList());
  }

  T parse(String agent) {
    BitSet candidates = patterns.candidates(agent);
    for (int rule = candidates.nextSetBit(0); rule >= 0; rule = candidates.nextSetBit(rule + 1)) {
      T parsed = parsers.get(rule).apply(agent);
      if (!Objects.equals(parsed, otherwise)) {
        return parsed;
      }
    }
    return otherwise;
  }
}
