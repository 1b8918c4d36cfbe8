package dev.footfall.snowplow.internal.enrichment;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.Run;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.source.UnusableInputException;
import dev.footfall.testing.internal.SharedData;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RobotsAndLinksTest {
  /** In MaxMind's test database, this is in the network 1221. */
  private static final String TELSTRA = "1.128.0.0";

  @TempDir Path folder;

  private SnowplowSetup lookups(String version, String key) throws IOException {
    return SnowplowSetup.in(folder)
        .enrichment(
            "ip_lookups",
            version,
            "{\"%s\": {\"database\": \"GeoIP2-ISP.mmdb\", \"uri\": \"%s\"}}"
                .formatted(key, SharedData.find("snowplow/maxmind")));
  }

  private SnowplowSetup botList(String csv) throws IOException {
    Files.writeString(folder.resolve("bots.csv"), csv);
    return lookups("2-0-0", "isp")
        .enrichment(
            "asn_lookups",
            "1-0-0",
            "{\"botAsnsFile\": {\"database\": \"bots.csv\", \"uri\": \"..\"}, \"botAsns\": [{\"asn\": 7018}], \"bypassPlatforms\": [\"srv\"]}");
  }

  /** The data of the event's last derived entity; null if it has none. */
  private static JsonNode last(SnowplowSetup setup, CollectorRecord record) {
    String derived = Run.of(Run.config(setup), record).event().get("derived_contexts");
    return derived == null ? null : Iterables.getLast(Run.json(derived).get("data")).get("data");
  }

  @Test
  void eitherDatabaseGivesTheAsnUnlessTheFileIsOlderThanTheEntity() throws IOException {
    CollectorRecord view = Run.view().address(TELSTRA);
    JsonNode asn = Run.json("{'number':1221,'organization':'Telstra Pty Ltd'}");
    assertThat(last(lookups("2-0-1", "asn"), view), is(asn));
    assertThat(last(lookups("2-0-1", "isp"), view), is(asn));
    assertThat(last(lookups("2-0-1", "isp"), Run.view()), is(nullValue()));
    assertThat(last(lookups("2-0-0", "isp"), view), is(nullValue()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ASN,Entity\n5,\"A, B\"\n1221,\n",
        "\uFEFF1221\r\n\r\n5",
        "Bots\nasn;name\n\"AS1221\";T\n;\n"
      })
  void aListedNetworkIsLikelyABotsHoweverTheListWasSaved(String csv) throws IOException {
    SnowplowSetup setup = botList(csv);
    assertThat(last(setup, Run.view().address(TELSTRA)).get("likelyBot").asBoolean(), is(true));
    assertThat(last(setup, Run.view("p", "srv").address(TELSTRA)).has("likelyBot"), is(false));
  }

  @ParameterizedTest
  @CsvSource({
    "'name,asn\nT,1221\n,5', first column",
    "'asn\n5\n\"1,221\"', line 3",
    "'', no ASN",
    "'asn\n1\nmany', line 3"
  })
  void aListThatWouldBeMisreadIsRefused(String csv, String reason) throws IOException {
    SnowplowSetup setup = botList(csv);
    assertThat(
        assertThrows(UnusableInputException.class, () -> last(setup, Run.view())).getMessage(),
        containsString(reason));
  }

  @Test
  void botDetectionNamesWhatPointsToARobot() throws IOException {
    SnowplowSetup setup =
        botList("asn\n5")
            .enrichment("yauaa_enrichment_config", "1-0-0", "{}")
            .enrichment(
                "bot_detection_enrichment_config",
                "1-0-1",
                "{\"useYauaa\": true, \"useIab\": true, \"useAsnLookups\": true, \"useClientSideDetection\": true}");
    String client = "com.snowplowanalytics.snowplow/client_side_bot_detection/jsonschema";
    Files.writeString(
        Files.createDirectories(folder.resolve("iglu/schemas/" + client)).resolve("1-0-0"), "{}");
    String contexts =
        Run.contexts("page", "{\"bot\":true}").replace("com.example/page/jsonschema", client);
    Chain chain = new Chain(Run.config(setup));
    Run run =
        Run.of(
            chain,
            PayloadFormat.THRIFT,
            List.of(
                Run.view("co", contexts)
                    .address("12.81.92.0")
                    .userAgent("Googlebot/2.1 (+http://www.google.com/bot.html)")
                    .bytes(),
                Run.view()
                    .address(TELSTRA)
                    .userAgent(
                        "Mozilla/5.0 (X11; Linux x86_64; rv:109.0) Gecko/20100101 Firefox/115.0")
                    .bytes()));
    assertThat(
        run.good.stream()
            .map(event -> Run.json(event.get("derived_contexts")).findParent("indicators"))
            .toList(),
        contains(
            Run.json("{'bot':true,'indicators':['clientSideDetection','yauaa','asnLookups']}"),
            Run.json("{'bot':false,'indicators':[]}")));
    assertThat(chain.enricher().notes(), contains(containsString("useIab finds no robot")));
  }

  @Test
  void aDecoratedLinkBecomesAnEntity() throws IOException {
    SnowplowSetup setup =
        SnowplowSetup.in(folder).enrichment("cross_navigation_config", "1-0-0", "null");
    String page = "http://a.example/?_sp=";
    String session = "aaaaaaaa-0000-4000-8000-000000000001";
    assertThat(
        last(setup, Run.view("url", page + "dev.1501." + session + ".YW5u.c2hvcA.web.")),
        is(
            Run.json(
                "{'domain_user_id':'dev','timestamp':'1970-01-01T00:00:01.501Z','session_id':'"
                    + session
                    + "','user_id':'ann','source_id':'shop','source_platform':'web','reason':null}")));
    assertThat(
        last(setup, Run.view("url", page + "dev.1000")).get("timestamp").asText(),
        is("1970-01-01T00:00:01Z"));
    for (String link : List.of("", "dev", ".1000", "dev.1000.......")) {
      assertThat(link, last(setup, Run.view("url", page + link)), is(nullValue()));
    }
    assertThat(
        Run.of(Run.config(setup), Run.view("url", page + "dev.1.s")).failure("enrichment_failures"),
        containsString("session_id"));
  }
}
