package dev.footfall.snowplow.internal.enrichment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.EnrichedEvent;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.Run;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.event.TrackerParameters;
import dev.footfall.snowplow.internal.payload.ClientAddress;
import dev.footfall.snowplow.internal.text.Timestamps;
import dev.footfall.testing.internal.SharedData;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Snowplow's own cases of single rules. */
class VectorsTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> vectors() throws IOException {
    return Run.cases("enrich/vectors.jsonl").stream()
        .map(one -> DynamicTest.dynamicTest(one.get("id").asText(), () -> check(one)));
  }

  @TestFactory
  Stream<DynamicTest> referers() throws IOException {
    EnrichConfig config =
        Run.config(
            SnowplowSetup.in(folder)
                .enrichment(
                    "referer_parser",
                    "1-0-0",
                    "{\"internalDomains\": [\"www.subdomain1.snowplowanalytics.com\", \"www.subdomain2.snowplowanalytics.com\"]}"));
    return Run.cases("enrich/referers.jsonl").stream()
        .map(
            one ->
                DynamicTest.dynamicTest(
                    one.get("spec").asText(),
                    () -> {
                      EnrichedEvent event =
                          Run.of(
                                  config,
                                  Run.view(
                                      "url",
                                      "http://www.snowplowanalytics.com/",
                                      "refr",
                                      one.get("uri").asText()))
                              .event();
                      for (String part : List.of("medium", "source", "term")) {
                        assertThat(event.get("refr_" + part), is(one.get(part).textValue()));
                      }
                    }));
  }

  private static void check(JsonNode one) throws Refusal {
    JsonNode input = one.get("input");
    JsonNode config = one.path("config");
    JsonNode expected = one.get("expected");
    Map<String, String> parameters = new HashMap<>();
    input
        .properties()
        .forEach(member -> parameters.put(member.getKey(), member.getValue().textValue()));
    parameters.values().removeIf(Objects::isNull);
    EventDraft event = new EventDraft(new RawEvent(null, 0, parameters));
    String actual = null;
    switch (one.get("kind").asText()) {
      case "anon_ip" ->
          actual =
              input.isNull()
                  ? null
                  : IpAnonymizer.of(setting(config.toString())).mask(input.asText());
      case "pii" ->
          actual =
              new Pseudonymizer(
                      setting(
                          "{\"parameters\":{\"pii\":[],\"strategy\":{\"pseudonymize\":"
                              + config
                              + "}}}"))
                  .hash(input.asText());
      case "client_ip" -> actual = clientAddress(input);
      case "derived_tstamp" -> actual = derivedTime(input);
      case "fingerprint" -> {
        new Fingerprint(setting(config.toString())).apply(event);
        actual = event.get(EventColumn.EVENT_FINGERPRINT);
      }
      case "campaign" -> {
        event.set(
            EventColumn.PAGE_URLQUERY,
            Streams.stream(input)
                .map(
                    pair ->
                        pair.get(0).asText() + "=" + URLEncoder.encode(pair.get(1).asText(), UTF_8))
                .collect(Collectors.joining("&")));
        new CampaignAttribution(setting("{\"fields\":" + config + "}")).apply(event);
      }
      case "ip_lookup" -> {
        event.set(EventColumn.USER_IPADDRESS, input.asText());
        new IpLookups(
                setting(
                    "{'geo':{'database':'GeoIP2-City.mmdb','uri':'%1$s'},'isp':{'database':'GeoIP2-ISP.mmdb','uri':'%1$s'}}"
                        .formatted(SharedData.find("snowplow/maxmind"))),
                /* addsAsn= */ false,
                note -> fail(note))
            .apply(event);
      }
      default -> throw new AssertionError(one.get("kind"));
    }
    assertThat(actual, is(expected.textValue()));
    expected
        .properties()
        .forEach(
            cell ->
                assertThat(
                    cell.getKey(),
                    event.get(EnrichedColumns.named(cell.getKey())),
                    is(cell.getValue().textValue())));
  }

  private static String clientAddress(JsonNode input) {
    if (input.has("headers")) {
      return ClientAddress.of(
          Streams.stream(input.get("headers")).map(JsonNode::asText).toList(),
          input.get("ipAddress").asText());
    }
    String line =
        "2016-01-20 20:22:55 IND6 480 %s GET d1.example /i 200 - - e=pv - Hit id host https 1 0.1 %s TLS ECDHE Hit"
            .formatted(input.get("c-ip").asText(), input.get("x-forwarded-for").asText());
    return Run.of(EnrichConfig.create(), PayloadFormat.CLOUDFRONT, List.of(line.getBytes(UTF_8)))
        .event()
        .get("user_ipaddress");
  }

  private static String derivedTime(JsonNode input) {
    Function<String, Long> time = name -> Timestamps.parse(input.get(name).asText());
    Long collected = time.apply("collector_tstamp");
    return collected == null
        ? null
        : Timestamps.format(
            TrackerParameters.derivedTime(
                collected,
                time.apply("dvce_created_tstamp"),
                time.apply("dvce_sent_tstamp"),
                time.apply("true_tstamp")));
  }

  private static Setting setting(String json) {
    return new Setting("/test.json", "", Run.json(json));
  }
}
