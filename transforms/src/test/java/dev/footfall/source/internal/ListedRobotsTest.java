package dev.footfall.source.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ua_parser.Parser;

class ListedRobotsTest {
  private static final Parser WHOLE_LIST = new Parser();

  /** The list is cut up as text, which another release of it might lay out differently. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)
          true  | Mozilla/5.0 (compatible; Yahoo! Slurp; http://help.yahoo.com/help/us/ysearch/slurp)
          true  | Mozilla/5.0 (iPhone; CPU iPhone OS 7_0 like Mac OS X) (compatible; bingbot/2.0)
          true  | facebookexternalhit/1.1
          false | Mozilla/5.0 (Linux; Android 9; CUBOT X19 Build/PPR1.180610.011) Chrome/120.0 Mobile
          false | Mozilla/5.0 (iPhone; CPU iPhone OS 17_2 like Mac OS X) Version/17.2 Safari/604.1
          false | Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:121.0) Gecko/20100101 Firefox/121.0
          """)
  void agreesWithTheWholeList(boolean isRobot, String userAgent) {
    assertThat(ListedRobots.have(userAgent), is(isRobot));
    assertThat(WHOLE_LIST.parseDevice(userAgent).family.equals("Spider"), is(isRobot));
  }
}
