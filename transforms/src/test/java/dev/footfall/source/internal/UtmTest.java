package dev.footfall.source.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UtmTest {
  @ParameterizedTest
  @CsvSource({
    "/?gclid=a, a",
    "/?x=1&GClid=%C3%A9+b&y=2, é b",
    "/?gclid=a#gclid=b, a",
    "/?gclid=cut%C, cut%C",
    "/?gclid=%E9t%E9, %E9t%E9",
    "/?gclid=&x=1,",
    "/?gclid,",
    "/?xgclid=a&gclids=b,",
    "/gclid=a,",
    ","
  })
  void findsAParameter(String url, String expected) {
    assertThat(Utm.parameter(url, "gclid"), is(expected));
  }
}
