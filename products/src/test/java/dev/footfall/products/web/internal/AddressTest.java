package dev.footfall.products.web.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text alone: nothing here is fetched. */
class AddressTest {
  private static Address address(String text) {
    return Address.parse(text).orElseThrow();
  }

  @Test
  void aPatternMayBeWrittenWithOrWithoutEscapes() {
    for (String pattern : List.of("/été 2026/*", "/%C3%A9t%C3%A9%202026/*", "a.example/*?c[]=*")) {
      assertThat(
          pattern,
          new UrlPattern(pattern).matches(address("https://a.example/été 2026/hat?c[]=1")));
    }
  }

  @Test
  void hasOneSpelling() {
    assertThat(
        address(" HTTPS://Bücher.example:443/a/../é b%|?q=[1]#top ").toString(),
        is("https://xn--bcher-kva.example/%C3%A9%20b%25%7C?q=%5B1%5D"));
    assertThat(
        address("http://a.example/p/?b=2&gclid=x&a=1").key(),
        is(address("https://a.example/p?a=1&b=2").key()));
    assertThat(
        address("http://a.example/p/q?a=1").resolve("?a=2").orElseThrow().path(), is("/p/q?a=2"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://a.example/",
        "javascript:alert(1)",
        "//a.example/",
        "http://a.example@b.example/",
        "http://a.example\\@b.example/",
        "http://a.example:99999/",
        "http://a.example%2f.b.example/",
        "http://a.example／.b.example/",
        "http:///p"
      })
  void isNothingElse(String text) {
    assertThat(Address.parse(text), is(Optional.empty()));
  }

  @ParameterizedTest
  @CsvSource({
    "https://a.example/,true",
    "http://A.example:80/,true",
    "http://a.example:8080/,false",
    "http://www.a.example/,false",
    "http://a.example.c.example/,false",
    "http://x.y.b.example/,true",
    "http://xb.example/,false",
    "http://x.b.example:81/,false"
  })
  void isOnANamedHostOrNot(String url, boolean expected) {
    assertThat(new NamedHosts(Set.of("a.example", "*.b.example")).have(address(url)), is(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "/p/*,true",
    "a.example/p/*,true",
    "https://a.example/*/hat?*,true",
    "*hat*,true",
    "/p/hat?c=1,true",
    "/p/hat,false",
    "/p/h.t*,false",
    "http://a.example/*,false",
    "/p/hat?c=*=1,false"
  })
  void matchesAPatternOrNot(String pattern, boolean expected) {
    assertThat(
        new UrlPattern(pattern).matches(address("https://a.example/p/hat?c=1")), is(expected));
  }
}
