package dev.footfall.snowplow.internal.enrichment;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.internal.traffic.SnowplowTraffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import ua_parser.Parser;

/** The quick test before each pattern must never change the library's answer. */
class UaParserTest {
  @Test
  void agreesWithTheLibrary() {
    Parser library = new Parser();
    UaParser.Rules rules = UaParser.Rules.bundled();
    Map<String, List<Map<String, String>>> lists =
        new Yaml(Parser.getDefaultLoaderOptions())
            .load(Parser.class.getResourceAsStream("regexes.yaml"));
    Random dice = new Random(1);
    List<String> agents = new ArrayList<>();
    IntStream.range(0, 100).forEach(i -> agents.add(SnowplowTraffic.userAgent(dice)));
    // A pattern with its syntax crudely taken out is an agent that it, or one like it, often
    // matches.
    lists.values().stream()
        .flatMap(List::stream)
        .filter(rule -> dice.nextInt(3) == 0)
        .forEach(
            rule ->
                agents.add(
                    rule.get("regex")
                        .replaceAll("\\\\d\\+?", "7")
                        .replaceAll("\\|[^()]*\\)|\\[[^]]*]|\\{[^}]*}|\\?:|[()\\\\?*+^$]", "")));
    for (String agent : agents) {

      assertThat(agent, rules.browsers().parse(agent), is(library.parseUserAgent(agent)));
      assertThat(agent, rules.systems().parse(agent), is(library.parseOS(agent)));
      assertThat(agent, rules.devices().parse(agent), is(library.parseDevice(agent)));
    }
  }

  @Test
  void neverRulesOutAMatch() {
    List<String> pieces =
        List.of(
            "a",
            "b",
            "ab",
            "Ba",
            "(",
            "(?:",
            "(?!",
            "(?=",
            "(?i)",
            ")",
            "|",
            "?",
            "*",
            "+",
            "{0,2}",
            "{2}",
            "{00}",
            "[ab]",
            "[Aa]",
            "[bB]",
            "[\\[\\]a]",
            "\\\\",
            "[^a]",
            "[)|]",
            "[]a]",
            ".",
            "\\.",
            "\\d",
            "\\b",
            "\\x61",
            "^",
            "$",
            "}",
            "]");
    Random dice = new Random(2);
    int ruledOut = 0;
    for (int round = 0; round < 30_000; round++) {
      String regex =
          dice.ints(1 + dice.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Pattern pattern;
      try {
        pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
      } catch (IllegalArgumentException notAPattern) {
        continue;
      }
      PatternIndex index = new PatternIndex(List.of(regex));
      for (int i = 0; i < 10; i++) {
        String text =
            dice.ints(dice.nextInt(7), 0, 8)
                .mapToObj(at -> "aabbB.1]".substring(at, at + 1))
                .collect(Collectors.joining());
        if (index.candidates(text).isEmpty()) {
          assertThat(regex + " on " + text, pattern.matcher(text).find(), is(false));
          ruledOut++;
        }
      }
    }
    assertThat(ruledOut, greaterThan(10_000));
  }
}
