package dev.footfall.snowplow.internal.enrichment;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Streams;
import dev.footfall.snowplow.EnrichedEvent;
import dev.footfall.snowplow.Run;
import dev.footfall.snowplow.WebServer;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.snowplow.internal.config.Database;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.source.UnusableInputException;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnrichmentsTest {
  @TempDir Path folder;

  @Test
  void piiChangesOnlyStringsThatAreThere() throws IOException {
    String rule =
        "{\"json\": {\"field\": \"contexts\", \"schemaCriterion\": \"iglu:com.example/user/jsonschema/1-*-*\", \"jsonPath\": \"%s\"}}";
    String rules =
        Stream.of(
                "$.['email','absent','age','none']",
                "$.others",
                "$.nested..name",
                "$.no.such",
                "$.list[1,5]")
            .map(rule::formatted)
            .collect(Collectors.joining(","));
    SnowplowSetup setup =
        SnowplowSetup.in(folder)
            .schema("user", "{}")
            .enrichment(
                "pii_enrichment_config",
                "2-0-0",
                "{\"pii\": ["
                    + rules
                    + "], \"strategy\": {\"pseudonymize\": {\"hashFunction\": \"MD5\", \"salt\": \"s\"}}}");
    String data =
        "{\"email\":\"A\",\"age\":3,\"price\":1.50,\"none\":null,\"others\":[\"A\",1],\"nested\":{\"in\":{\"name\":\"A\"}},\"list\":[\"kept\"]}";
    Run run = Run.of(Run.config(setup), Run.view("co", Run.contexts("user", data)));
    assertThat(
        run.event().get("contexts"),
        is(Run.contexts("user", data.replace("A", DigestUtils.md5Hex("As")))));
    assertThat(run.pii, is(empty()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      referers.json | {"search": {"Finder": {"domains": ["find.example/web"], "parameters": ["w"]}}}
      referers.yml  | {search: {Finder: {domains: [find.example/web], parameters: [w]}}}
      """)
  void aUsersRefererDatabaseReplacesTheList(String name, String content) throws IOException {
    SnowplowSetup setup =
        SnowplowSetup.in(folder)
            .enrichment(
                "referer_parser",
                "2-0-0",
                "{\"internalDomains\": [], \"database\": \"" + name + "\", \"uri\": \".\"}");
    Files.writeString(setup.enrichments().resolve(name), content);
    Run run =
        Run.of(
            Run.config(setup),
            Run.view("refr", "https://www.find.example/web/1?w=a+b"),
            Run.view("refr", "https://google.com/"));
    assertThat(
        run.good.get(0).get("refr_source") + ":" + run.good.get(0).get("refr_term"),
        is("Finder:a b"));
    assertThat(run.good.get(1).get("refr_medium"), is("unknown"));
  }

  @Test
  void aDatabaseCanBeFetched() throws IOException {
    try (WebServer server =
        new WebServer(
            request ->
                new WebServer.Reply(
                    200, "{\"social\": {\"Chat\": {\"domains\": [\"chat.example\"]}}}"))) {
      SnowplowSetup setup =
          SnowplowSetup.in(folder)
              .enrichment(
                  "referer_parser",
                  "2-0-0",
                  "{\"internalDomains\": [], \"database\": \"list.json\", \"uri\": \""
                      + server.url()
                      + "/lists\"}");
      assertThat(
          Run.of(Run.config(setup), Run.view("refr", "https://chat.example/"))
              .event()
              .get("refr_source"),
          is("Chat"));
      assertThat(server.requests.get(0).target(), is("/lists/list.json"));
    }
  }

  @Test
  void snowplowsHostedListsAreKnownByTheirAddresses() {
    Function<String, Boolean> isHosted =
        uri ->
            new Database(new Setting("/a.json", "", Jsons.object().put("uri", uri))).isSnowplows();
    assertThat(isHosted.apply("s3://snowplow-hosted-assets/third-party/referer-parser/"), is(true));
    assertThat(isHosted.apply("https://s3.example/snowplow-hosted-assets/third-party/"), is(true));
    assertThat(isHosted.apply("/data/snowplow-hosted-assets/"), is(false));
  }

  @Test
  void headersAndCookiesBecomeEntities() throws IOException {
    SnowplowSetup setup =
        SnowplowSetup.in(folder)
            .enrichment("cookie_extractor_config", "1-0-0", "{\"cookies\": [\"sp\"]}")
            .enrichment("http_header_extractor_config", "1-0-0", "{\"headersPattern\": \"^X-\"}");
    EnrichedEvent event =
        Run.of(
                Run.config(setup),
                Run.view().headers(List.of("Cookie: a=1; sp=x=y", "X-Edge: LHR", "Host: h")))
            .event();
    assertThat(
        Streams.stream(Run.json(event.get("derived_contexts")).get("data"))
            .map(entity -> entity.get("data"))
            .toList(),
        contains(
            Run.json("{'name':'sp','value':'x=y'}"), Run.json("{'name':'X-Edge','value':'LHR'}")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      anon_ip | 1-0-1 | {"anonOctets": 5} | data.parameters.anonOctets must be a whole number from 1 to 4
      anon_ip | 1-0-1 | {"anonOctet": 1} | data.parameters.anonOctet is not a key that Footfall knows. Did you mean anonOctets?
      anon_ip | 1-0-1 | {} | data.parameters.anonOctets is missing
      anon_ip | 1-0-1 | { | is invalid JSON at line 2
      weather_enrichment_config | 1-0-0 | {} | weather_enrichment_config, which Footfall does not support
      ip_lookups | 1-0-0 | {} | Footfall reads 2-0-*
      ip_lookups | 2-0-0 | {"geo": {"database": "GeoIP2-City.mmdb", "uri": "."}} | data.parameters.geo.database names GeoIP2-City.mmdb
      ip_lookups | 2-0-0 | {"geo": {"database": "resolver.json", "uri": ".."}} | cannot be read as a MaxMind database
      event_fingerprint_config | 1-0-1 | {"excludeParameters": [1]} | data.parameters.excludeParameters[0] must be a string
      pii_enrichment_config | 2-0-0 | {"pii": [{"pojo": {"field": "page_url"}}], "strategy": {"pseudonymize": {"hashFunction": "MD5", "salt": "s3cret"}}} | pii[0].pojo.field must be one of
      pii_enrichment_config | 2-0-0 | {"strategy": {"pseudonymize": {"salt": s3cret}}} | is invalid JSON
      """)
  void aWrongConfigurationIsRefusedByFileAndKey(
      String name, String version, String parameters, String message) throws IOException {
    assertThat(
        refusal(SnowplowSetup.in(folder).enrichment(name, version, parameters)),
        allOf(
            containsString(name + ".json"),
            containsString(message),
            not(containsString("s3cret"))));
  }

  @Test
  void anUnsupportedEnrichmentMayBeDisabled() throws IOException {
    SnowplowSetup setup =
        SnowplowSetup.in(folder).enrichment("weather_enrichment_config", "1-0-0", "{}");
    Path file = setup.enrichments().resolve("weather_enrichment_config.json");
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace("true", "false"));
    assertThat(Run.of(Run.config(setup), Run.view()).event().get("event"), is("page_view"));
  }

  @Test
  void aFileIsReadAsItWasSavedOrRefused() throws IOException {
    SnowplowSetup setup =
        SnowplowSetup.in(folder).enrichment("anon_ip", "1-0-1", "{\"anonOctets\": 1}");
    Path file = setup.enrichments().resolve("anon_ip.json");
    String text = Files.readString(file);

    Files.writeString(file, text, StandardCharsets.UTF_16);
    assertThat(
        Run.of(Run.config(setup), Run.view()).event().get("user_ipaddress"), is("203.0.113.x"));
    Files.writeString(
        file, text.replace("\"anon_ip\"", "\"anonymis\u00e9e\""), StandardCharsets.ISO_8859_1);
    assertThat(refusal(setup), containsString("it is not UTF-8"));
    Files.writeString(file, text.replace("true", "true, \"enabled\": false"));
    assertThat(refusal(setup), containsString("a key is repeated"));
  }

  @Test
  void aMaxMindDatabaseOfAnotherKindIsNoted() throws IOException {
    SnowplowSetup setup = SnowplowSetup.in(folder).usual();
    assertThat(new Chain(Run.config(setup)).enricher().notes(), is(empty()));

    setup.enrichment(
        "ip_lookups",
        "2-0-0",
        "{\"isp\": {\"database\": \"GeoLite2-City.mmdb\", \"uri\": \"..\"}}");
    assertThat(
        new Chain(Run.config(setup)).enricher().notes(),
        contains(containsString("isp names a GeoLite2-City database")));
  }

  private static String refusal(SnowplowSetup setup) {
    return assertThrows(UnusableInputException.class, () -> new Chain(Run.config(setup)))
        .getMessage();
  }
}
