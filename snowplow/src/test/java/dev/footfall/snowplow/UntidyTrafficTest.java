package dev.footfall.snowplow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What real browsers and proxies send, and must give good rows. */
class UntidyTrafficTest {
  @TempDir static Path folder;
  private static EnrichConfig config;

  @BeforeAll
  static void configure() throws IOException {
    config =
        Run.config(
            SnowplowSetup.in(folder)
                .campaigns()
                .enrichment("referer_parser", "1-0-0", "{\"internalDomains\": []}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
      url  ~ http://a.example/100%?x=a|b c#one#two ~ page_url ~ http://a.example/100%25?x=a%7Cb%20c#one%23two
      url  ~ http://a.example/?utm_term=50%&utm_source ~ mkt_term ~ 50%
      url  ~ http://a.example/?utm_term=a%09b%0Ac ~ mkt_term ~ a    bc
      url  ~ http://a.example/?utm_source&gclid=1 ~ mkt_network ~ Google
      url  ~ http://my_shop.example:8080/ ~ page_urlhost ~ my_shop.example
      url  ~ http://user:word@my_shop.example:8080/ ~ page_urlport ~ 8080
      url  ~ https://[2001:db8::1]/ ~ page_urlhost ~ [2001:db8::1]
      url  ~ https://bücher.example/straße/{id}?a[]=1 ~ page_url ~ https://bücher.example/straße/%7Bid%7D?a[]=1
      url  ~ http://a.example/?_sp=abc.1772323200000 ~ refr_dvce_tstamp ~ 2026-03-01 00:00:00.000
      url  ~ http://a.example/?_sp= ~ refr_domain_userid ~
      refr ~ about:blank ~ refr_medium ~
      refr ~ /search?q=1 ~ refr_urlpath ~ /search
      refr ~ http:// ~ refr_urlhost ~
      refr ~ android-app://com.google.android.gm/ ~ refr_medium ~ email
      refr ~ https://google.de/search?q=100%+a|b ~ refr_term ~ 100% a|b
      refr ~ https://a.example/a b ~ page_referrer ~ https://a.example/a b
      se_va ~ 1e3 ~ se_value ~ 1000
      tr_tt ~ 10.50 ~ tr_total ~ 10.50
      vid  ~ null ~ domain_sessionidx ~
      ip   ~ 198.51.100.1, 10.0.0.1 ~ user_ipaddress ~ 198.51.100.1
      eid  ~ AAAAAAAA-0000-4000-8000-000000000001 ~ event_id ~ aaaaaaaa-0000-4000-8000-000000000001
      """)
  void aParameterGivesItsColumn(String name, String value, String column, String expected) {
    assertThat(Run.of(config, Run.view(name, value)).event().get(column), is(expected));
  }

  @Test
  void aQueryMayBeUnescapedOrHaveBareKeys() {
    EnrichedEvent event =
        Run.of(
                config,
                CollectorRecord.get("/i", "&e=pv&aid&&page=100%+a|b%zz%E9&uid=1&uid=2")
                    .with(210, "ISO-8859-1"))
            .event();
    assertThat(
        Arrays.asList(event.get("app_id"), event.get("page_title"), event.get("user_id")),
        contains(null, "100% a|b%zzé", "2"));
  }

  @Test
  void theRequestsOwnTextCannotBreakTheLine() {
    EnrichedEvent event =
        Run.of(
                config,
                Run.view()
                    .userAgent("a\tb\nc")
                    .with(310, "http://a.example/\tb")
                    .headers(List.of("X-Forwarded-For: 2001:db8::7, 10.0.0.1")))
            .event();
    assertThat(
        List.of(event.get("useragent"), event.get("user_ipaddress"), event.get("page_urlhost")),
        contains("a    bc", "2001:db8::7", "a.example"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\t-\tHit\tid",
        "\t\tHit\tid",
        "\ta=1\tMiss\tid\thost\thttp\t1",
        "\t\tHit\tid\thost\thttp\t1\t0.1",
        "\t\tHit\tid\thost\thttp\t1\t0.1\t-\t-\t-\tHit\tHTTP/2\t-\t-"
      })
  void everyLogLayoutIsRead(String tail) {
    String line =
        "2026-03-01\t00:00:00\tLHR3\t828\t192.0.2.1\tGET\td1.example\t/i\t200\thttp://a.example/x%2520y%\tA%2520B\te=pv&page=a%2520b"
            + tail;
    EnrichedEvent event =
        Run.of(config, PayloadFormat.CLOUDFRONT, List.of(line.getBytes(UTF_8))).event();
    assertThat(
        List.of(event.get("page_url"), event.get("useragent"), event.get("page_title")),
        contains("http://a.example/x%20y", "A B", "a b"));
  }

  @Test
  void eventsWithNoIdGetDifferentIdsThatRepeat() {
    List<String> ids =
        Run.of(config, Run.view(), Run.view()).good.stream()
            .map(event -> event.get("event_id"))
            .distinct()
            .toList();
    assertThat(ids, hasSize(2));
    assertThat(UUID.fromString(ids.get(0)).version(), is(4));
    assertThat(Run.of(config, Run.view()).event().get("event_id"), is(ids.get(0)));
  }
}
