package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.footfall.enriched.internal.EnrichedEvents;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.testing.internal.SharedData;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.PackedRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import dev.footfall.testing.internal.traffic.SnowplowTraffic;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnrichTest {
  private static final SnowplowTraffic TRAFFIC = SnowplowTraffic.seeded(5);
  private static final String ID = "aaaaaaaa-0000-4000-8000-000000000001";
  @TempDir Path folder;
  private Path out;
  private SnowplowSetup setup;
  private List<String> flags;

  @BeforeEach
  void configure() throws IOException {
    out = folder.resolve("out");
    setup = SnowplowSetup.in(folder.resolve("config")).fingerprint();
    flags = new ArrayList<>(setup.flags());
    flags.add("--output=" + out);
  }

  private String traffic(String name, int from, int to) throws IOException {
    return "--input=" + TRAFFIC.write(folder.resolve(name), from, to);
  }

  private String file(String name, String... lines) throws IOException {
    return "--input=" + Files.write(folder.resolve(name), List.of(lines));
  }

  @Test
  void aFileThatStartsWithAnotherGivesEachEventOnce() throws IOException {
    Path inbox = Files.createDirectory(folder.resolve("inbox"));
    String whole = Files.readString(TRAFFIC.write(folder.resolve("whole"), 0, 30));
    List<String> lines = whole.lines().toList();
    String input = "--input=" + inbox;
    Files.write(inbox.resolve("head"), lines.subList(0, 5));
    Files.writeString(inbox.resolve("log"), String.join("\n", lines.subList(0, 10)));
    EnrichRun.succeeding(flags, input);
    Files.writeString(
        inbox.resolve("log"),
        String.join("\n", lines.subList(0, 20)) + "\n" + lines.get(20).substring(0, 50));
    EnrichRun.succeeding(flags, input);
    Files.delete(inbox.resolve("log"));
    Files.writeString(inbox.resolve("log.1"), whole);
    EnrichRun.succeeding(flags, input);
    Files.write(inbox.resolve("later"), lines.subList(0, 7));
    EnrichRun.succeeding(flags, input);

    Path once = folder.resolve("once");
    EnrichRun.succeeding(setup.flags(), "--input=" + folder.resolve("whole"), "--output=" + once);
    assertThat(EnrichRun.ids(out.resolve("good")), is(EnrichRun.ids(once.resolve("good"))));
  }

  @Test
  void runsContinueAFolderAndRememberWhatTheyShredded() throws IOException {
    EnrichRun.succeeding(flags, traffic("1", 0, 10), "--etlTime=2026-03-01T00:00:00Z");
    EnrichRun.succeeding(flags, traffic("2", 5, 20), "--etlTime=2026-03-02T00:00:00Z", "--shred");
    String third =
        EnrichRun.succeeding(
            flags, traffic("3", 17, 30), "--etlTime=2026-03-03T00:00:00Z", "--shred");
    assertThat(third, containsString("3 not shredded, as they had been before"));
    assertThat(EnrichRun.lines(out.resolve("good")), hasSize(38));
    assertThat(
        EnrichRun.ids(out.resolve(EnrichRun.ATOMIC)),
        is(EnrichRun.ids(out.resolve("good")).stream().distinct().toList()));
    assertThat(
        EnrichRun.lines(
            out.resolve("shredded/vendor=com.example/name=product/format=json/model=1")),
        hasSize(30));

    assertThat(
        EnrichRun.succeeding(flags, traffic("2", 5, 20), traffic("copy", 17, 30), "--shred"),
        containsString("nothing new"));

    // The second run's events are over 30 days old, and the third's are not.
    EnrichRun.succeeding(flags, traffic("4", 18, 22), "--etlTime=2026-04-01T12:00:00Z", "--shred");
    assertThat(EnrichRun.lines(out.resolve(EnrichRun.ATOMIC)), hasSize(32));
    assertThat(out.resolve("_state/seen").toFile().list().length, is(2));
    assertThat(Files.exists(out.resolve("_tmp")), is(false));
  }

  @Test
  void analyzeReadsTheGoodEventsIntoAFolderOfItsOwn() throws IOException {
    String page = "iglu:com.snowplowanalytics.snowplow/web_page/jsonschema/1-0-0";
    Path schema = folder.resolve("config/iglu/schemas/" + page.substring("iglu:".length()));
    Files.writeString(Files.createDirectories(schema.getParent()).resolve("1-0-0"), "{}");
    setup.campaigns();
    String deep = "[".repeat(90) + "]".repeat(90);
    String contexts =
        "{'schema':'iglu:com.snowplowanalytics.snowplow/contexts/jsonschema/1-0-1','data':[{'schema':'%s','data':{'id':'p','deep':%s}}]}"
            .formatted(page, deep)
            .replace('\'', '"');
    String onPage = "&duid=ann&url=http://a.example/?utm_campaign=spring&co=" + contexts;
    // No platform, and a device's clock that was never set.
    String view = CollectorRecord.get("/i", "e=pv&dtm=-62135596800000" + onPage).line();
    String ping = CollectorRecord.get("/i", "e=pp" + onPage).line();
    String order = CollectorRecord.get("/i", "e=tr&tr_id=o&tr_tt=1e2" + onPage).line();
    // The first run has no good event, and leaves an empty file.
    EnrichRun.succeeding(flags, file("broken", "broken!"));
    EnrichRun.succeeding(flags, file("raw", view, ping, order));
    assertThat(
        EnrichRun.lines(out.resolve("good")).stream().map(EnrichedEvents::isEvent).toList(),
        contains(true, true, true));

    assertThat(
        CommandResult.lines(
            CommandResult.output("analyze", out.resolve("good"), folder.resolve("tables")),
            "SELECT visitor_id, page_views, engaged_seconds, revenue, campaign FROM sessions"),
        contains("ann 1 5 100 spring"));

    assertThat(
        CommandResult.of("analyze", out.resolve("good"), out).refusal(),
        containsString("holds the runs of enrich"));
    assertThat(
        CommandResult.of("visitors", out, folder.resolve("visitors")).refusal(),
        containsString("holds the runs of enrich"));
    assertThat(
        CommandResult.of("enrich", folder.resolve("raw"), folder.resolve("tables")).refusal(),
        containsString("holds the runs of analyze"));
  }

  @Test
  void newIdsAreTheSameEveryTime() throws IOException {
    String one = CollectorRecord.get("/i", "e=pv&page=one&eid=" + ID).line();
    String input =
        file("raw", one, one, CollectorRecord.get("/i", "e=pv&page=two&eid=" + ID).line());
    EnrichRun.succeeding(flags, input, "--shred");
    EnrichRun.succeeding(setup.flags(), input, "--shred", "--output=" + folder.resolve("again"));
    List<String> ids = EnrichRun.ids(out.resolve(EnrichRun.ATOMIC));
    assertThat(new HashSet<>(ids), hasSize(2));
    assertThat(ids, not(hasItem(ID)));
    assertThat(EnrichRun.ids(folder.resolve("again").resolve(EnrichRun.ATOMIC)), is(ids));
    assertThat(EnrichRun.ids(out.resolve("good")), contains(ID, ID, ID));
  }

  @Test
  void withNoFingerprintARepeatedEventIsStillShreddedOnce() throws IOException {
    CollectorRecord first = CollectorRecord.get("/i", "e=pv&page=one&stm=5&eid=" + ID);
    String again = first.with(330, "e=pv&page=one&stm=9&eid=" + ID).address("::1").time(7).line();
    EnrichRun.succeeding(List.of("--shred", "--output=" + out), file("raw", first.line(), again));
    assertThat(EnrichRun.ids(out.resolve(EnrichRun.ATOMIC)), contains(ID));
  }

  @Test
  void droppedEventsAreCounted() throws IOException {
    String script =
        Base64.getEncoder().encodeToString("function process(e) { e.drop() }".getBytes(UTF_8));
    setup.enrichment("javascript_script_config", "1-0-0", "{\"script\": \"" + script + "\"}");
    assertThat(
        EnrichRun.succeeding(flags, traffic("raw", 0, 3)),
        containsString("3 events dropped by a script"));
    assertThat(EnrichRun.lines(out.resolve("good")), is(empty()));
    assertThat(EnrichRun.lines(out.resolve("bad")), is(empty()));
  }

  @Test
  void aFileGivesTheSameHoweverItWasSaved() throws IOException {
    String pixel = CollectorRecord.get("/i", "e=pv").line();
    EnrichRun.succeeding(
        flags, file("clean", pixel, TRAFFIC.record(0).line()), "--etlTime=2026-03-01");
    Path saved = folder.resolve("saved.gz");
    try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(saved))) {
      gzip.write(("\uFEFF" + pixel + "\r\n \r\n" + TRAFFIC.record(0).line()).getBytes(UTF_8));
    }
    EnrichRun.succeeding(
        setup.flags(),
        "--input=" + saved,
        "--etlTime=2026-03-01",
        "--output=" + folder.resolve("other"));
    assertThat(
        EnrichRun.lines(folder.resolve("other/good")), is(EnrichRun.lines(out.resolve("good"))));
    assertThat(EnrichRun.lines(folder.resolve("other/bad")), is(empty()));

    Files.write(saved, Arrays.copyOf(Files.readAllBytes(saved), 200));
    assertThat(
        EnrichRun.of(flags, "--input=" + saved).refusal(),
        containsString("saved.gz is damaged or cut short"));
    assertThat(EnrichRun.lines(out.resolve("good")), hasSize(2));
  }

  @Test
  void aLargeFileIsSharedOutAndEveryLineComesOutOnce() throws IOException {
    String input = traffic("large", 0, 600);
    Files.writeString(
        folder.resolve("large"), "A".repeat(17 << 20) + "\nbroken!\n", StandardOpenOption.APPEND);
    String run = EnrichRun.succeeding(flags, input);
    assertThat(
        run,
        allOf(containsString("602 records read"), containsString("1 bad rows of size_violation")));
    assertThat(new HashSet<>(EnrichRun.ids(out.resolve("good"))), hasSize(600));
    assertThat(EnrichRun.lines(out.resolve("good")), hasSize(600));
    assertThat(EnrichRun.lines(out.resolve("bad")), hasSize(2));
  }

  @Test
  void moreTablesThanOpenFilesAreAllWritten() throws IOException {
    List<String> entities = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      setup.schema("s" + i, "{}");
      entities.add("{\"schema\":\"iglu:com.example/s" + i + "/jsonschema/1-0-0\",\"data\":1}");
    }
    String line =
        CollectorRecord.get(
                "/i",
                "e=pv&co={\"schema\":\"iglu:com.snowplowanalytics.snowplow/contexts/jsonschema/1-0-1\",\"data\":"
                    + entities
                    + "}")
            .line();
    EnrichRun.succeeding(flags, file("raw", line, line), "--shred");
    assertThat(EnrichRun.lines(out.resolve("shredded/vendor=com.example")), hasSize(80));
    assertThat(Storage.of("").list(out + "/shredded/vendor=com.example"), hasSize(40));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --format=trift                   | Did you mean thrift?
      --dedup=none                     | Add --shred
      --badOutput=elsewhere            | bad rows go to its bad/
      --rebuild                        | name a new --output
      --stopAtEnd                      | are for --input=kafka://
      --concurrentCalls=0              | from 1 to 256
      --format=enriched                | Leave out --enrichments, --resolver
      --format=cloudfront              | is in the format thrift, not cloudfront. Pass --format=thrift
      --remoteAdapters=/no/such.json   | There is no file /no/such.json
      """)
  void wrongFlagsAreRefusedBeforeAnythingIsWritten(String flag, String message) throws IOException {
    CommandResult run = EnrichRun.of(flags, traffic("raw", 0, 1), flag);
    assertThat(run.refusal(), containsString(message));
    assertThat(Files.exists(out), is(false));
  }

  @Test
  void aFileOfAnotherKindIsRefusedAndNotNotedAsRead() throws IOException {
    Path binary =
        Files.write(
            folder.resolve("binary"), PackedRecord.GZIP.of(List.of(TRAFFIC.record(0).bytes())));

    assertThat(
        EnrichRun.of(flags, "--input=" + binary).refusal(),
        containsString("Write each such record in base64"));
    assertThat(
        EnrichRun.of(flags, file("log", "#Version: 1.0")).refusal(),
        containsString("Pass --format=cloudfront"));
    assertThat(
        EnrichRun.of(
                flags,
                file("log", "#Version: 1.0", "#Fields: date time c-ip cs-uri-query"),
                "--format=cloudfront")
            .refusal(),
        containsString("fields of its own choosing"));
    assertThat(Files.exists(out), is(false));
  }

  @TestFactory
  Stream<DynamicTest> snowplowsOwnShreddingCases() throws IOException {
    List<String> lines =
        new ArrayList<>(Files.readAllLines(SharedData.find("snowplow/shred/shred.jsonl")));
    lines.addAll(Files.readAllLines(SharedData.find("snowplow/shred/dedup.jsonl")));
    return lines.stream()
        .map(EnrichTest::json)
        .map(one -> DynamicTest.dynamicTest(one.get("id").asText(), () -> shred(one)));
  }

  private void shred(JsonNode one) throws IOException {
    String name = one.get("id").asText();
    Path output = folder.resolve(name);
    List<String> input = Streams.stream(one.get("input")).map(JsonNode::asText).toList();
    List<String> shared =
        List.of(
            "--format=enriched",
            "--shred",
            "--output=" + output,
            "--dedup="
                + (one.at("/config/natural").asBoolean(true) ? "natural,runs,synthetic" : "none"));
    // A pair with this batch's own time is from an attempt that failed, which leaves nothing here.
    List<String> earlier = new ArrayList<>();
    for (JsonNode pair : one.path("manifest_before")) {
      String[] cells = input.get(0).split("\t", -1);
      if (!cells[2].equals(pair.get("etl_tstamp").asText())) {
        cells[6] = pair.get("event_id").asText();
        cells[129] = pair.get("event_fingerprint").asText();
        earlier.add(String.join("\t", cells));
      }
    }
    if (!earlier.isEmpty()) {
      EnrichRun.succeeding(shared, file(name + "-before", earlier.toArray(String[]::new)));
      Storage.of("").deleteFolder(output + "/shredded");
    }
    EnrichRun.succeeding(shared, file(name + ".tsv", input.toArray(String[]::new)));

    List<String> newIds =
        EnrichRun.ids(output.resolve(EnrichRun.ATOMIC)).stream()
            .filter(id -> !input.toString().contains(id))
            .toList();
    assertThat(new HashSet<>(newIds), hasSize(newIds.size()));
    Function<String, String> starred =
        line -> newIds.stream().reduce(line, (text, id) -> text.replace(id, "*"));
    assertThat(
        EnrichRun.lines(output.resolve(EnrichRun.ATOMIC + "/format=tsv/model=1")).stream()
            .map(starred)
            .toList(),
        containsInAnyOrder(
            Streams.stream(one.at("/expected/atomic")).map(JsonNode::asText).toArray()));
    List<JsonNode> entities = new ArrayList<>();
    for (InputFile file : Storage.of("").list(output + "/shredded")) {
      String table = output.resolve("shredded").relativize(Path.of(file.folder())).toString();
      for (String line :
          table.contains("format=json")
              ? Files.readAllLines(Path.of(file.path()))
              : List.<String>of()) {
        entities.add(json("{\"path\":\"" + table + "\",\"json\":" + starred.apply(line) + "}"));
      }
    }
    assertThat(
        entities, containsInAnyOrder(Streams.stream(one.at("/expected/entities")).toArray()));
  }

  private static JsonNode json(String text) {
    return Json.read(text, JsonNode.class);
  }
}
