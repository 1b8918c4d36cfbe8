package dev.footfall.snowplow.internal.enrichment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.BadRowSchemas;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.Run;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.PackedRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BadRowMaskTest {
  private static final String ADDRESS = "203.0.113.9";
  private static final String ANN = "ann@example.com";
  private static final String PAGE = Run.contexts("page", "{\"id\":\"" + ANN + "\"}");
  private static final String RULES =
      """
      {"strategy": {"pseudonymize": {"hashFunction": "MD5", "salt": "s"}},
       "pii": [{"pojo": {"field": "user_id"}}, {"json": {"field": "contexts", "jsonPath": "$.id",
         "schemaCriterion": "iglu:com.example/page/jsonschema/1-*-*"}}]}""";

  @TempDir Path folder;
  private SnowplowSetup setup;

  @BeforeEach
  void anonymize() throws IOException {
    setup = SnowplowSetup.in(folder).enrichment("anon_ip", "1-0-1", "{\"anonOctets\": 2}");
  }

  private EnrichConfig pseudonymized() throws IOException {
    return Run.config(setup.enrichment("pii_enrichment_config", "2-0-0", RULES));
  }

  static Stream<byte[]> records() {
    String item = "{\"e\":\"pv\",\"uid\":\"" + ANN + "\",\"ip\":\"" + ADDRESS + "\"}";
    byte[] whole = Run.view("uid", ANN).bytes();
    return Stream.concat(
        Stream.of(
                Run.view("uid", ANN, "vid", "many", "ip", ADDRESS),
                Run.view("uid", ANN, "aid", "x".repeat(256)),
                Run.view("co", PAGE),
                Run.view("cx", Base64.encodeBase64String(PAGE.getBytes(UTF_8))),
                Run.view("co", PAGE.substring(0, PAGE.length() - 1)),
                Run.view("co", PAGE.replace("com.example", "..")),
                CollectorRecord.events(List.of(item)),
                CollectorRecord.events(List.of(item + ",")),
                CollectorRecord.get("/com.other/v1", "email=" + ANN + "&from=" + ADDRESS),
                CollectorRecord.get("/r/tp2", "uid=" + ANN),
                CollectorRecord.get("/favicon.ico", "uid=" + ANN))
            .map(record -> record.headers(List.of("X-Forwarded-For: " + ADDRESS)).bytes()),
        Stream.of(Arrays.copyOf(whole, whole.length - 9)));
  }

  @ParameterizedTest
  @MethodSource("records")
  void noBadRowShowsWhatAnEventWouldHide(byte[] record) throws IOException, Refusal {
    EnrichConfig anonymized = Run.config(setup);
    assertThat(shown(anonymized.withUnmaskedBadRows(), record), containsString(ADDRESS));
    assertThat(
        shown(anonymized, record), allOf(not(containsString(ADDRESS)), containsString("ann")));
    assertThat(
        shown(pseudonymized(), record),
        allOf(not(containsString(ADDRESS)), not(containsString("ann"))));
    BadRowSchemas.check(row(pseudonymized(), record));
  }

  @Test
  void anAnalyticsHitsAddressIsMaskedInItsEntityToo() throws IOException {
    byte[] hit =
        CollectorRecord.post("/com.google.analytics/v1", "t=pageview&uip=" + ADDRESS).bytes();
    assertThat(
        shown(Run.config(setup), hit),
        allOf(containsString("ipOverride"), not(containsString(ADDRESS))));
  }

  @Test
  void aDamagedCompressedRecordIsWithheld() throws IOException {
    byte[] record = PackedRecord.GZIP.around(ADDRESS.getBytes(UTF_8));
    assertThat(row(Run.config(setup), record).json(), containsString("withheld"));
  }

  @Test
  void aValueHasTheHashThatItHasInEvents() throws IOException {
    JsonNode payload =
        Run.json(row(pseudonymized(), Run.view("uid", ANN, "co", PAGE).bytes()).json())
            .at("/data/payload");
    String hash = DigestUtils.md5Hex(ANN + "s");
    assertThat(payload.at("/enriched/user_id").asText(), is(hash));
    assertThat(
        payload.at("/raw/parameters").findValuesAsText("value"),
        is(List.of("pv", hash, PAGE.replace(ANN, hash))));
    assertThat(payload.at("/raw/ipAddress").asText(), is("203.0.x.x"));
  }

  @Test
  void aRecordThatCannotBeReadLosesOnlyItsAddressesOrSaysWhereItIs() throws IOException {
    byte[] record = "from 2001:db8::7 at 09:30:00, ip=2001%3Adb8%3A%3A7".getBytes(UTF_8);
    assertThat(
        Run.json(row(Run.config(setup), record).json()).at("/data/payload").asText(),
        is("from 2001:db8:0:0:0:0:x:x at 09:30:00, ip=2001:db8:0:0:0:0:x:x"));
    assertThat(row(pseudonymized(), record).json(), containsString("personal data: see records:0"));
  }

  private static BadRow row(EnrichConfig config, byte[] record) {
    List<BadRow> rows = Run.of(config, PayloadFormat.THRIFT, List.of(record)).bad;
    assertThat(rows, hasSize(1));
    return rows.get(0);
  }

  /** The row, and what its values come to if they are taken for base64. */
  private static String shown(EnrichConfig config, byte[] record) {
    String json = row(config, record).json();
    StringBuilder shown = new StringBuilder(json);
    for (String name : List.of("payload", "value")) {
      Run.json(json)
          .findValuesAsText(name)
          .forEach(value -> shown.append(new String(Base64.decodeBase64(value), ISO_8859_1)));
    }
    return shown.toString().replace("cannot", "");
  }
}
