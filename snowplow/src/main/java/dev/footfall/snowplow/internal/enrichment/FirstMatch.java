package dev.footfall.snowplow.internal.enrichment;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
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
  private final List<Candidate<T>> candidates = new ArrayList<>();
  private final T otherwise;

  private record Candidate<T>(RequiredText required, Function<String, T> parser) {}

  /** With the library's way to make a parser of some rules. */
  FirstMatch(
      List<Map<String, String>> rules,
      Function<List<Map<String, String>>, Function<String, T>> library) {
    this.otherwise = library.apply(List.of()).apply("");
    for (Map<String, String> rule : rules) {
      Function<String, T> parser = library.apply(List.of(rule));
      candidates.add(new Candidate<>(RequiredText.of(requireNonNull(rule.get("regex"))), parser));
    }
  }

  T parse(RequiredText.Subject agent) {
    for (Candidate<T> candidate : candidates) {
      if (candidate.required().isIn(agent)) {
        T parsed = candidate.parser().apply(agent.text());
        if (!Objects.equals(parsed, otherwise)) {
          return parsed;
        }
      }
    }
    return otherwise;
  }
}
