package dev.footfall.snowplow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.event.EnrichedLines;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadInputTest {
  private static final String FORMAT = "collector_payload_format_violation";
  private static final String PROTOCOL = "tracker_protocol_violations";
  private static final String SCHEMA = "schema_violations";
  private static final String ENRICHMENT = "enrichment_failures";
  private static final String POST = "/com.snowplowanalytics.snowplow/tp2";
  @TempDir static Path folder;
  private static EnrichConfig config;

  @BeforeAll
  static void configure() throws IOException {
    config = Run.config(SnowplowSetup.in(folder).schema("even", "{\"multipleOf\": 2}"));
  }

  static Stream<Arguments> records() {
    HexFormat hex = HexFormat.of();
    String view = "{\"e\":\"pv\",\"p\":\"web\",\"tv\":\"1\"}";
    return Stream.of(
        arguments(FORMAT, "base64", "not base64!".getBytes(UTF_8)),
        arguments(FORMAT, "cut short", new byte[0]),
        arguments(FORMAT, "declares a length", hex.parseHex("0b00647fffffff")),
        arguments(FORMAT, "declares a length", hex.parseHex("0f015e0b7fffffff")),
        arguments(FORMAT, "declares a length", hex.parseHex("0d00010808ffffffff")),
        arguments(FORMAT, "nests deeper", hex.parseHex("0c0001".repeat(100_000))),
        arguments(FORMAT, "follow its end", Arrays.copyOf(Run.view().bytes(), 300)),
        arguments(FORMAT, "path", CollectorRecord.get("/favicon.ico", "").bytes()),
        arguments(FORMAT, "not UTF-8", hex.parseHex("0b012c00000001e900")),
        arguments(
            "adapter_failures",
            "UTF-8 text",
            CollectorRecord.get("/i", "e=pv&page=caf%E9").bytes()),
        arguments(ENRICHMENT, "UTF-8 in base64", Run.view("cx", "Iuki").bytes()),
        arguments(FORMAT, "networkUserId", Run.view().with(410, "me").bytes()),
        arguments(FORMAT, "encoding", Run.view().with(210, "no such").bytes()),
        arguments(
            "size_violation",
            "8 MiB",
            Run.view("co", Run.contexts("even", '"' + "x".repeat(8 << 20) + '"')).bytes()),
        arguments("size_violation", "16 MiB", new byte[Payloads.LARGEST + 1]),
        arguments(
            "size_violation",
            "64 MiB",
            CollectorRecord.events(Collections.nCopies(500, view))
                .userAgent("x".repeat(200_000))
                .bytes()),
        arguments(
            "adapter_failures",
            "com.other/v1",
            CollectorRecord.get("/com.other/v1", "a=b").bytes()),
        arguments("adapter_failures", "querystring", CollectorRecord.get("/i", "").bytes()),
        arguments(PROTOCOL, "parameter u", CollectorRecord.get("/r/tp2", "e=pv").bytes()),
        arguments(PROTOCOL, "invalid JSON", CollectorRecord.post(POST, "{\"schema\":").bytes()),
        arguments(PROTOCOL, "nesting", CollectorRecord.post(POST, "[".repeat(100_000)).bytes()),
        arguments(PROTOCOL, "INVALID_SCHEMA", CollectorRecord.post(POST, "{}").bytes()),
        arguments(PROTOCOL, "minItems", CollectorRecord.events(List.of()).bytes()),
        arguments(
            PROTOCOL,
            "contentType",
            CollectorRecord.events(List.of(view)).contentType("text/plain").bytes()),
        arguments(SCHEMA, "schemaCriterion", Run.view("co", Run.entity("page", "{}")).bytes()),
        arguments(SCHEMA, "required", Run.view("co", Run.contexts("page", "{}")).bytes()),
        arguments(
            SCHEMA, "uuid", Run.view("co", Run.contexts("page", "{\"id\":\"uuid\"}")).bytes()),
        arguments(SCHEMA, "NotFound", Run.view("co", Run.contexts("absent", "{}")).bytes()),
        arguments(
            SCHEMA,
            "INVALID_IGLUURI",
            Run.view("co", Run.contexts("page", "{}").replace("com.example", "..")).bytes()),
        arguments(
            ENRICHMENT, "exponent", Run.view("co", Run.contexts("even", "1e999999999")).bytes()),
        arguments(
            ENRICHMENT, "exponent", Run.view("co", Run.contexts("even", "1e-999999999")).bytes()),
        arguments(ENRICHMENT, "se_va", Run.view("se_va", "151e99").bytes()),
        arguments(ENRICHMENT, "nesting", Run.view("co", "[".repeat(5_000)).bytes()),
        arguments(ENRICHMENT, "base64", Run.view("cx", "!!").bytes()),
        arguments(ENRICHMENT, "se_va", Run.view("se_va", "1e999999999").bytes()),
        arguments(
            ENRICHMENT, "derived_tstamp", Run.view("dtm", "0", "stm", "250000000000000").bytes()),
        arguments(ENRICHMENT, "collector_tstamp", Run.view().time(Long.MAX_VALUE).bytes()),
        arguments(ENRICHMENT, "sp_dtm", Run.view("url", "http://a.example/?_sp=a.b").bytes()),
        arguments(ENRICHMENT, "must be a URL", Run.view("url", "http://[::1").bytes()),
        arguments(ENRICHMENT, "unstruct_event", Run.view("e", "ue").bytes()),
        arguments(ENRICHMENT, "at most 255", Run.view("aid", "x".repeat(256)).bytes()));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("records")
  void givesOneBadRowThatSaysWhy(String type, String reason, byte[] record) {
    Run run = Run.of(config, PayloadFormat.THRIFT, List.of(record));
    assertThat(run.failure(type), containsString(reason));
    assertThat(run.good, is(empty()));
  }

  @Test
  void badRowsFitSnowplowsSchemas() throws Refusal {
    for (BadRow row :
        Run.of(config, PayloadFormat.THRIFT, records().map(one -> (byte[]) one.get()[2]).toList())
            .bad) {
      BadRowSchemas.check(row);
    }
  }

  @Test
  void aRecordThatIsNotTextKeepsItsBytes() {
    byte[] record = "caf\u00e9\tau lait".getBytes(ISO_8859_1);
    List<BadRow> rows = new ArrayList<>();
    for (PayloadFormat format : PayloadFormat.values()) {
      rows.addAll(Run.of(config, format, List.of(record)).bad);
    }
    EnrichedLines.load(record, line -> {}, rows::add);
    assertThat(
        rows.stream().map(row -> Run.json(row.json()).at("/data/payload").asText()).toList(),
        is(Collections.nCopies(3, Base64.getEncoder().encodeToString(record))));
  }

  @Test
  void escapesInAPagesOwnAddressThatAreNoTextStayAsWritten() throws IOException {
    EnrichConfig campaigns = Run.config(SnowplowSetup.in(folder.resolve("campaigns")).campaigns());
    EnrichedEvent event =
        Run.of(campaigns, Run.view("url", "http://a.example/?utm_campaign=caf%E9+noir")).event();
    assertThat(event.get("mkt_campaign"), is("caf%E9 noir"));
  }

  @Test
  void halfAnEmojiLeavesAColumnAndStaysEscapedInJson() {
    String cut = "\\ud83d\\ude00 and \\ud83d";
    EnrichedEvent event =
        Run.of(
                config,
                CollectorRecord.events(
                        List.of(
                            "{\"e\":\"pv\",\"p\":\"web\",\"tv\":\"1\",\"page\":\"" + cut + "\"}"))
                    .with(330, "co=" + Run.contexts("even", '"' + cut + '"')))
            .event();
    assertThat(event.get("page_title"), is("😀 and "));
    assertThat(event.get("contexts"), is(Run.contexts("even", "\"😀 and \\ud83d\"")));
  }

  @Test
  void longValuesCanBeAccepted() {
    assertThat(
        Run.of(config.withLongValues(), Run.view("aid", "x".repeat(256)))
            .event()
            .get("app_id")
            .length(),
        is(256));
  }
}
