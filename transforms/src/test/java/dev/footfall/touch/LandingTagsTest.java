package dev.footfall.touch;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LandingTagsTest {
  @ParameterizedTest
  @CsvSource({
    "/?utm_source=a, a",
    "/?x=1&UTM_Source=%C3%A9+b&y=2, é b",
    "/?utm_source=a#utm_source=b, a",
    "/?utm_source=cut%C, cut%C",
    "/?utm_source=%E9t%E9, %E9t%E9",
    "/?utm_source=&x=1,",
    "/?utm_source,",
    "/?xutm_source=a&utm_sources=b,",
    "/utm_source=a,",
    ","
  })
  void findsATag(String url, String expected) {
    assertThat(LandingTags.of(url).utm().source(), is(expected));
  }
}
