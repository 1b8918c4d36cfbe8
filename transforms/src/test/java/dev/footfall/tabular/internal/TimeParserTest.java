package dev.footfall.tabular.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.event.internal.Micros;
import dev.footfall.source.internal.BadRowException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2026-03-01T09:30:00Z                     | | 2026-03-01T09:30:00Z
          2026-03-01 09:30:00.1234567              | | 2026-03-01T08:30:00.123456Z
          2026-07-01 09:30                         | | 2026-07-01T07:30:00Z
          2026-03-01T09:30:00-03:30                | | 2026-03-01T13:00:00Z
          2026-03-01 09:30:00+0530                 | | 2026-03-01T04:00:00Z
          2026-03-01 09:30:00.5+00                 | | 2026-03-01T09:30:00.500Z
          2026-03-01 09:30:00 UTC                  | | 2026-03-01T09:30:00Z
          2026-03-01T09:30+09:00[Asia/Tokyo]       | | 2026-03-01T00:30:00Z
          20260301T093000Z                         | | 2026-03-01T09:30:00Z
          20260301093000                           | | 2026-03-01T08:30:00Z
          20260301                                 | | 2026-02-28T23:00:00Z
          2026-03-01                               | | 2026-02-28T23:00:00Z
          2026/3/1 9:30                            | | 2026-03-01T08:30:00Z
          1-Mar-2026 12:30 AM                      | | 2026-02-28T23:30:00Z
          March 1, 2026, 9:30:00 pm                | | 2026-03-01T20:30:00Z
          Sun, 01 Mar 2026 09:30:00 GMT            | | 2026-03-01T09:30:00Z
          31.03.2026                               | | 2026-03-30T22:00:00Z
          0                                        | | 1970-01-01T00:00:00Z
          1772357400                               | | 2026-03-01T09:30:00Z
          1772357400.25                            | | 2026-03-01T09:30:00.250Z
          1.7723574E9                              | | 2026-03-01T09:30:00Z
          1772357400250                            | | 2026-03-01T09:30:00.250Z
          1772357400250001                         | | 2026-03-01T09:30:00.250001Z
          1772357400250001999                      | | 2026-03-01T09:30:00.250001Z
          46082.3958333 | spreadsheet                | 2026-03-01T08:30:00Z
          46082         | epoch_seconds              | 1970-01-01T12:48:02Z
          01/02/2026    | dd/MM/yyyy                 | 2026-01-31T23:00:00Z
          1/2/26 9:30 pm | M/d/yy h:mm a             | 2026-01-02T20:30:00Z
          01/Mar/2026:09:30:00 -0100 | dd/MMM/yyyy:HH:mm:ss Z | 2026-03-01T10:30:00Z
          """)
  void reads(String text, String format, Instant expected) {
    assertThat(Micros.toInstant(new TimeParser(format, BERLIN).parse("at", text)), is(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "01/02/2026",
        "1.2.2026 9:30",
        "01/02/26",
        "46082.5",
        "1.77E+12",
        "2026-02-30 09:30:00",
        "2026-03-01 09:30:00 CST",
        "9e99",
        "soon"
      })
  void neverGuesses(String text) {
    TimeParser times = new TimeParser(null, BERLIN);
    BadRowException e = assertThrows(BadRowException.class, () -> times.parse("at", text));
    assertThat(e.detail(), allOf(containsString(text), containsString("--timeFormat")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"01/02/2026", "1.2.2026 9:30", "01/02/2026T09:30:00.5Z", "1/2/2026 9:30 AM"})
  void thePatternThatItSuggestsWorks(String text) {
    TimeParser times = new TimeParser(null, BERLIN);
    String detail = assertThrows(BadRowException.class, () -> times.parse("at", text)).detail();
    String pattern = detail.replaceFirst(".*--timeFormat=\"([^\"]+)\".*", "$1");
    assertThat(new TimeParser(pattern, BERLIN).parseDay("at", text), is(LocalDate.of(2026, 2, 1)));
  }
}
