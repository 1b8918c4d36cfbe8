package dev.footfall.snowplow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdaptersTest {
  private static final EnrichConfig PLAIN = EnrichConfig.create();
  private static final String VIEW = "{\"e\":\"pv\",\"p\":\"web\",\"tv\":\"1\",\"aid\":\"body\"}";
  private static final String REDIRECT =
      "{\"schema\":\"iglu:com.snowplowanalytics.snowplow/uri_redirect/jsonschema/1-0-0\",\"data\":{\"uri\":\"https://a.example/\"}}";
  @TempDir Path folder;

  @Test
  void aPostNeedsNoRepositoryAndItsQueryWins() {
    Run run =
        Run.of(
            PLAIN,
            CollectorRecord.events(List.of(VIEW, VIEW))
                .with(330, "aid=query")
                .contentType("application/json; charset=UTF-8"));
    assertThat(
        run.good.stream().map(event -> event.get("app_id")).toList(), contains("query", "query"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "7",
        "{\"e\":\"pv\"}",
        "{\"e\":\"pv\",\"p\":\"web\",\"tv\":1}",
        "{\"e\":\"pv\",\"p\":\"web\",\"tv\":\"1\",\"zz\":\"\"}"
      })
  void aMisshapenEventLeavesItsSiblingsAndCanBeReplayedAlone(String item) {
    Run run = Run.of(PLAIN, CollectorRecord.events(List.of(VIEW, item, VIEW)));
    assertThat(run.failure("tracker_protocol_violations"), containsString("$[1]"));
    assertThat(
        Run.json(Run.json(run.bad.get(0).json()).at("/data/payload/body").asText())
            .get("data")
            .toString(),
        is("[" + item + "]"));
    assertThat(run.good, hasSize(2));
  }

  @Test
  void aRedirectIsTheEventOrItsFirstContext() throws IOException {
    EnrichConfig config = Run.config(SnowplowSetup.in(folder).schema("any", "{}"));
    String contexts =
        Base64.getUrlEncoder().encodeToString(Run.contexts("any", "1").getBytes(UTF_8));
    Function<String, EnrichedEvent> redirect =
        more ->
            Run.of(config, CollectorRecord.get("/r/tp2", "u=https%3A%2F%2Fa.example%2F" + more))
                .event();
    assertThat(redirect.apply("").get("unstruct_event"), containsString(REDIRECT));
    assertThat(
        redirect.apply("").get("v_tracker") + " " + redirect.apply("").get("platform"),
        is("r-tp2 web"));
    assertThat(redirect.apply("&e=se").get("contexts"), containsString("[" + REDIRECT + "]"));
    assertThat(
        redirect.apply("&e=se&cx=" + contexts).get("contexts"),
        containsString("[" + REDIRECT + "," + Run.entity("any", "1") + "]"));
  }

  @Test
  void sendGridsRepeatsCollapseAndAnUnknownEventStandsAlone() throws IOException {
    String items =
        "[{'event':'open','sg_event_id':'%1$s','email':'first'},{'event':'open'},{'event':'open'},{'event':'lost'},{'event':'open','sg_event_id':'%1$s','timestamp':1446549615}]"
            .formatted("x".repeat(22));
    EnrichConfig config =
        PLAIN.withResolver(
            Files.writeString(folder.resolve("r.json"), BadRowSchemas.sharedResolver()).toString());
    Run run =
        Run.of(
            config,
            CollectorRecord.post("/com.sendgrid/v3", items.replace('\'', '"'))
                .contentType("application/json;charset=utf-8")
                .with(330, "aid=mail&uid=no"));
    assertThat(run.failure("adapter_failures"), containsString("lost"));
    assertThat(run.good, hasSize(3));
    EnrichedEvent first = run.good.get(0);
    assertThat(
        first.get("unstruct_event"),
        allOf(containsString("2015-11-03T11:20:15.000Z"), not(containsString("first"))));
    assertThat(
        Arrays.asList(first.get("app_id"), first.get("platform"), first.get("user_id")),
        contains("mail", "srv", null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"events": [{"e": "pv"}, {"e": "se"}]} | 2
      {"events": []}                         | 0
      {"events": [{"e": 1}]}                 | 0
      {"events": {"a": {"e": "pv"}}}         | 0
      {"error": "no"}                        | 0
      <html>                                 | 0
      """)
  void aRemoteAdapterAnswersWithEvents(String answer, int events) throws IOException {
    try (WebServer server = new WebServer(request -> new WebServer.Reply(200, answer))) {
      Path file =
          Files.writeString(
              folder.resolve("remote.json"),
              "{\"readTimeout\": \"30 seconds\", \"configs\": [{\"vendor\": \"com.example\", \"version\": \"v1\", \"url\": \""
                  + server.url()
                  + "\"}]}");
      Run run =
          Run.of(
              PLAIN.withRemoteAdapters(file.toString()),
              CollectorRecord.post("/com.example/v1", "text")
                  .with(330, "a=b")
                  .headers(List.of("H: 1")));
      assertThat(
          Run.json(server.requests.get(0).body()),
          is(
              Run.json(
                  "{'contentType':'application/json','queryString':{'a':'b'},'headers':['H: 1'],'body':'text'}")));
      assertThat(run.good, hasSize(events));
      assertThat(
          run.bad.stream().map(BadRow::type).toList(),
          is(events > 0 ? List.of() : List.of("adapter_failures")));
    }
  }
}
