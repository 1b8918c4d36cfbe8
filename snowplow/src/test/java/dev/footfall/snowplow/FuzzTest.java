package dev.footfall.snowplow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.fail;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.snowplow.internal.event.EnrichedLines;
import dev.footfall.snowplow.internal.text.Queries;
import dev.footfall.snowplow.internal.text.Url;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import dev.footfall.testing.internal.traffic.SnowplowTraffic;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged records come out once, as a whole row or a bad row. -Dfootfall.fuzz=N runs N rounds. */
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("footfall.fuzz", 1_500);
  private static final List<String> PIECES =
      List.of(
          "%",
          "%2",
          "%25",
          "%00",
          "%09",
          "%C3",
          "&",
          "=",
          "+",
          "#",
          "?",
          "/",
          "//",
          ":",
          "::",
          "@",
          "[",
          "]",
          "{",
          "}",
          "\"",
          "\\",
          ",",
          ".",
          "x",
          "-",
          " ",
          "\t",
          "\n",
          "\0",
          "é",
          "٣",
          "\uD83D",
          "null",
          "1e99",
          "99999999999",
          "_sp=");
  private static final String LOG_LINE =
      "2026-03-01\t00:00:00\tLHR3\t828\t192.0.2.1\tGET\td1.example\t/i\t200\thttp://a.example/x%2520y\tMozilla/5.0%2520(X11)\te=se&se_va=1.5&res=1x2\t-\tHit\tid\thost\thttp\t1\t0.1\t2001:db8::1\t-\t-\tHit";
  @TempDir static Path folder;
  private static Chain chain;
  private final Random dice = new Random(ROUNDS);

  @BeforeAll
  static void configure() throws IOException {
    chain =
        new Chain(
            Run.config(
                SnowplowSetup.in(folder)
                    .usual()
                    .enrichment("anon_ip", "1-0-1", "{\"anonOctets\": 2}")
                    .enrichment("user_agent_utils_config", "1-0-0", "{}")));
  }

  @Test
  void thriftBytes() {
    for (int round = 0; round < ROUNDS; round++) {
      byte[] record = SnowplowTraffic.seeded(1).record(round).bytes();
      for (int changes = 1 + dice.nextInt(3); changes > 0; changes--) {
        record[dice.nextInt(dice.nextBoolean() ? 90 : record.length)] =
            (byte) (dice.nextBoolean() ? dice.nextInt(17) : dice.nextInt());
      }
      check(
          PayloadFormat.THRIFT,
          dice.nextInt(8) == 0 ? Arrays.copyOf(record, dice.nextInt(record.length)) : record);
    }
  }

  @Test
  void logLines() {
    for (int round = 0; round < ROUNDS; round++) {
      check(PayloadFormat.CLOUDFRONT, damage(LOG_LINE).getBytes(UTF_8));
    }
  }

  @Test
  void parametersAndHeaders() {
    Map<String, String> samples =
        new TreeMap<>(
            Map.of(
                "url",
                "https://u@a.example:1/p?utm_term=a&_sp=b.1#f",
                "refr",
                "https://www.google.co.uk/search?q=a",
                "ip",
                "::ffff:1.2.3.4",
                "res",
                "1x2",
                "se_va",
                "1.5",
                "dtm",
                "1772323200000",
                "vid",
                "1",
                "cx",
                "e30=",
                "ua",
                "Mozilla/5.0 (Windows NT 10.0) Chrome/1.2.3.4 Safari/5.1 Opera/9.80 Version/1.2",
                "co",
                Run.contexts("product", "{\"sku\":\"SKU-1\",\"price\":1.5}")));
    List<String> names = List.copyOf(samples.keySet());
    for (int round = 0; round < 3 * ROUNDS; round++) {
      String name = names.get(dice.nextInt(names.size()));
      CollectorRecord record =
          Run.view(name, damage(samples.get(name)), "u", "https://a.example/")
              .with(320, round % 4 == 0 ? "/r/tp2" : "/i");
      check(
          PayloadFormat.THRIFT,
          record
              .address(damage("[fe80::1%eth0]:80"))
              .headers(List.of(damage("Forwarded: for=\"[2001:db8::1]:80\"")))
              .bytes());
    }
  }

  @Test
  void urlsAndQueriesAgreeWithTheJdkWhereItReadsThem() {
    for (int round = 0; round < 10 * ROUNDS; round++) {
      String text =
          damage("https://a.example:8080/p%20q?x=a+b%C3%A9#f")
              .replace("\uD83D", "")
              .replace("٣", "");
      Url url = Url.parse(text);
      URI strict;
      String decoded;
      try {
        strict = URI.create(text);
        decoded = URLDecoder.decode(text, UTF_8);
      } catch (IllegalArgumentException refused) {
        assertThat(text, url == null ? null : Url.parse(url.text()), is(url));
        continue;
      }
      if (decoded.contains("\uFFFD")) {
        assertThat(Queries.decode(text, UTF_8), not(containsString("\uFFFD")));
      } else if (!text.contains("%+") && !text.contains("%-")) {
        assertThat(Queries.decode(text, UTF_8), is(decoded));
      }
      if (strict.getHost() != null) {
        assertThat(
            text,
            Arrays.asList(url.text(), url.host(), url.path(), url.query()),
            contains(
                text,
                strict.getHost(),
                Strings.emptyToNull(strict.getRawPath()),
                Strings.emptyToNull(strict.getRawQuery())));
      }
    }
  }

  private String damage(String text) {
    StringBuilder damaged = new StringBuilder(text);
    for (int changes = 1 + dice.nextInt(3); changes > 0; changes--) {
      int at = dice.nextInt(damaged.length() + 1);
      damaged.replace(
          at,
          at + dice.nextInt(3),
          dice.nextInt(4) == 0 ? "" : PIECES.get(dice.nextInt(PIECES.size())));
    }
    return damaged.toString();
  }

  private static void check(PayloadFormat format, byte[] record) {
    Run run = Run.of(chain, format, List.of(record));
    String input = new String(record, UTF_8);
    assertThat(input, run.good.size() + run.bad.size(), is(1));
    for (BadRow row : run.bad) {
      assertThat(
          input,
          Run.json(row.json()).at("/data/failure").toString(),
          not(containsString("unexpected")));
    }
    for (EnrichedEvent event : run.good) {
      assertThat(input, CharMatcher.anyOf("\r\n\0").matchesAnyOf(event.line()), is(false));
      EnrichedLines.load(event.line().getBytes(UTF_8), line -> {}, row -> fail(input + " " + row));
    }
  }
}
