package dev.footfall.serving.internal.query;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.source.UnusableInputException;
import dev.footfall.totals.internal.Segment;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "site | click & conversion; site | (click & conversion)",
        "site - click & conversion; site - (click & conversion)",
        "site - click | conversion; (site - click) | conversion",
        "site | click - conversion; (site | click) - conversion",
        "site - click - conversion; site - (click | conversion)",
        "site[2026-03-01]|site[2026-03-02..2026-03-03]; site[2026-03-01..2026-03-03]",
        "site[2026-03-01]-click[2026-03-01]; ( site [ 2026-03-01 .. 2026-03-01 ] ) - click[2026-03-01]"
      })
  void spellingsOfOneQuery(String one, String other) {
    assertThat(QueryParser.parse(one), is(QueryParser.parse(other)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"spring", " a & b | (c) ", "say \"hi\"", "back\\slash\\", "夏🌞"})
  void aCampaignIsNamedAsTheTableNamesIt(String campaign) {
    String label = Segment.CLICK.label(campaign);

    assertThat(((Query.Term) QueryParser.parse(label)).days().keySet(), contains(label));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "``; 1; site, impression, click, conversion or (",
        "site &; 7; but found the end",
        "site && click; 7; but found '&'",
        "Sites; 1; Did you mean site?",
        "site click; 6; &, |, - or the end",
        "(site; 6; or )",
        "site); 5; the end",
        "site[2026-02-30]; 6; a day such as",
        "site[01/03/2026]; 6; '01/03/2026'",
        "site[2026-03-011]; 6; a day such as",
        "site[2026-03-02..2026-03-01]; 18; on or after 2026-03-02",
        "site[2026-03-01; 16; .. or ]",
        "click(spring); 7; double quotes",
        "click(\"spring); 15; a closing \"",
        "click(\"a\\; 10; after the backslash",
        "click(\"🌞\"]; 10; expected )"
      })
  void aFaultIsNamedWithItsPosition(String query, int position, String expected) {
    assertThat(
        refusal(query),
        allOf(containsString("position " + position + ":"), containsString(expected)));
  }

  @Test
  void eachLimitIsReachedAndThenRefused() {
    int depth = QueryParser.MOST_DEPTH;
    String deepest = "(".repeat(depth) + "site" + ")".repeat(depth);
    String longest =
        StringUtils.rightPad("site" + "|site".repeat(3_000), QueryParser.MOST_CHARACTERS);
    String busiest = "site" + "&site".repeat(QueryParser.MOST_OPERATIONS);

    for (String query : List.of(deepest, longest, busiest)) {
      assertThat(QueryParser.parse(query).terms(), is(QueryParser.parse("site").terms()));
    }
    assertThat(refusal("(" + deepest + ")"), containsString("limit of 64 levels"));
    assertThat(refusal(longest + " "), containsString("limit is 16,384"));
    assertThat(refusal(busiest + "&site"), containsString("limit of 100"));
  }

  private static String refusal(String query) {
    return assertThrows(UnusableInputException.class, () -> QueryParser.parse(query)).getMessage();
  }
}
