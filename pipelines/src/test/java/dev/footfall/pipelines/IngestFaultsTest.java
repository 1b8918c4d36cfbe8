package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.pipelines.Lakes.JSON;
import static dev.footfall.pipelines.Lakes.message;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.testing.internal.traffic.XdmTraffic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ingest} on bad messages, odd files and lakes that are down. */
class IngestFaultsTest {
  private Lakes lakes;

  @BeforeEach
  void makeLakes(@TempDir Path folder) throws IOException {
    lakes = new Lakes(folder).withFields(Lakes.FIELDS);
  }

  @Test
  void eachBadMessageIsADeadLetterWithItsBytesAndReason() throws IOException {
    lakes.schema("loop", "{\"$id\": \"urn:loop\", \"properties\": {\"next\": {\"$ref\": \"#\"}}}");
    lakes.schema(
        "far", "{\"$id\": \"urn:far\", \"allOf\": [{\"$ref\": \"https://schemas.invalid/far\"}]}");
    String good = message("{\"id\": \"good\"}");
    Map<String, String> reasons = new LinkedHashMap<>();
    BiConsumer<String, List<String>> records =
        (reason, all) ->
            all.forEach(record -> reasons.put(message(record.replace('\'', '"')), reason));
    reasons.put("{\"header\": {", "malformed");
    records.accept(
        "wrong_type",
        List.of(
            "{'id': 1}",
            "{'total': '1'}",
            "{'total': 1.5}",
            "{'active': 1}",
            "{'items': {}}",
            "{'items': [1]}",
            "{'labels': {'a': []}}",
            "{'born': '2026-02-30'}",
            "{'timestamp': '2026-03-01T10:00:00'}",
            "{'timestamp': 1772411400}",
            "{'timestamp': '2026-03-01T24:00:00Z'}"));
    records.accept(
        "out_of_range",
        List.of(
            "{'volume': 128}",
            "{'total': 9223372036854775808}",
            "{'total': 1e999999999}",
            "{'share': 1.01}",
            "{'amount': 1e999}",
            "{'total': " + "1".repeat(2_000) + "}"));
    records.accept(
        "missing_field", List.of("{'items': [{'SKU': 'a'}, {}]}", "{'items': [{'SKU': null}]}"));
    records.accept(
        "malformed",
        List.of(
            "{'id': 'a', 'xdm:id': 'b'}",
            "{'labels': {'a': 'x', 'a': 'y'}}",
            "{'id': '\\ud800'}",
            "{'id': }",
            "7",
            "{'amount': NaN}"));
    records.accept("too_deep", List.of("{'x': " + "[".repeat(100_000) + "]".repeat(100_000) + "}"));
    records.accept("too_large", List.of("{'id': '" + "x".repeat(8 << 20) + "'}"));
    Stream.of(good + "{}", "{}", "[1]", "text").forEach(text -> reasons.put(text, "malformed"));
    Stream.of("nobody", "../x", "")
        .forEach(tenant -> reasons.put(good.replace(Lakes.TENANT, tenant), "unknown_tenant"));
    Stream.of("../x", "..", "/tmp/x", "a/b", "_tmp", "a\\\\b", "")
        .forEach(
            name -> reasons.put(good.replace("\"events\"", '"' + name + '"'), "unknown_dataset"));
    reasons.put(good.replace(XdmTraffic.SCHEMA, "urn:none"), "unknown_schema");
    reasons.put(good.replace(XdmTraffic.SCHEMA, "urn:loop"), "bad_schema");
    reasons.put(good.replace(XdmTraffic.SCHEMA, "urn:far"), "bad_schema");
    reasons.put(good.replaceFirst("https:", "other:"), "ambiguous_route");
    List<String> bad = List.copyOf(reasons.keySet());
    String summary =
        lakes
            .ingest(lakes.lines(bad.stream().flatMap(text -> Stream.of(text, good)).toList()))
            .summary();

    List<Map<String, Object>> letters =
        lakes.job().query("SELECT * FROM dead_letters ORDER BY line");
    assertThat(
        letters.stream().map(letter -> letter.get("reason")).toList(),
        is(List.copyOf(reasons.values())));
    for (int i = 0; i < bad.size(); i++) {
      assertThat(letters.get(i).get("line"), is(2L * i + 1));
      assertThat(
          Arrays.equals((byte[]) letters.get(i).get("raw"), bad.get(i).getBytes(UTF_8)), is(true));
    }
    assertThat(summary, containsString("its references form a cycle, urn:loop -> #"));
    assertThat(
        lines(lakes.lake(0), "SELECT id, count(*), count(_undeclared) FROM events GROUP BY id"),
        contains("good " + bad.size() + " 0"));
    assertThat(lakes.lake(0).tables(), contains("events"));
  }

  @Test
  void damagedBytesAreRowsOrDeadLettersAndNeverAFailure() throws IOException {
    JsonNode message =
        JSON.readTree(
            message(
                "{\"id\": \"é\", \"amount\": 1.5, \"total\": 12345678901, \"items\": [{\"SKU\": \"a\", \"x\": [1e30, {}]}], \"labels\": {\"k\": \"v\"}}"));
    Random random = new Random(5);
    ByteArrayOutputStream smile = new ByteArrayOutputStream();
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    for (int i = 0; i < 6_000; i++) {
      byte[] bytes = (i % 2 == 0 ? JSON : Lakes.SMILE).writeValueAsBytes(message);
      for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
        bytes[bytes.length - 1 - random.nextInt(110)] = (byte) random.nextInt(11, 256);
      }
      (i % 2 == 0 ? json : smile).write(bytes);
      json.write('\n');
    }
    lakes
        .ingest(lakes.file(json.toByteArray()), "--input=" + lakes.file(smile.toByteArray()))
        .summary();

    long read = lakes.job().counts().get("read");
    assertThat(read, greaterThanOrEqualTo(6_000L));
    assertThat(
        lakes.records("events").size()
            + (Long) lakes.job().value("SELECT count(*) FROM dead_letters"),
        is(read));
  }

  @Test
  void filesAreReadAsTheyAreSaved() throws IOException {
    List<IOFunction<List<JsonNode>, byte[]>> ways =
        List.of(
            all -> joined(all, "\n").getBytes(UTF_8),
            all -> ("\uFEFF\r\n" + joined(all, "\r\n  \r\n")).getBytes(UTF_8),
            all -> joined(all, "\n").getBytes(StandardCharsets.UTF_16),
            all -> CrawlCase.gzip(joined(all, "\n").getBytes(UTF_8)),
            JSON::writeValueAsBytes,
            JSON.writerWithDefaultPrettyPrinter()::writeValueAsBytes,
            all -> indented(all).getBytes(UTF_8),
            all -> (indented(all).substring(0, 200) + "\n" + indented(all)).getBytes(UTF_8),
            all -> ("[\n" + joined(all, ",\n") + "\n]\n").getBytes(UTF_8),
            all -> joined(all, "").getBytes(UTF_8),
            all -> {
              ByteArrayOutputStream series = new ByteArrayOutputStream();
              Lakes.SMILE.writer().writeValues(series).writeAll(all).close();
              return series.toByteArray();
            },
            all -> smile(all, 0, ""),
            all -> smile(all, 4, ""),
            all -> smile(all, 0, "\n"),
            Lakes.SMILE::writeValueAsBytes);
    for (int way = 0; way < ways.size(); way++) {
      List<JsonNode> messages = new ArrayList<>();
      for (String id : List.of("a", "} \\\" ]", ":)\\n\\u0001")) {
        messages.add(
            JSON.readTree(
                message(
                    "{\"id\": \"%s\", \"total\": %d, \"items\": [{\"SKU\": \"é\"}]}"
                        .formatted(id, way))));
      }
      lakes.file(ways.get(way).apply(messages));
    }
    lakes.ingest(lakes.folder.resolve("input-*")).summary();

    assertThat(
        lines(
            lakes.lake(0),
            "SELECT count(*), count(DISTINCT total), min(items[1].SKU) FROM events GROUP BY id"),
        is(Collections.nCopies(3, ways.size() + " " + ways.size() + " é")));
    assertThat(
        lines(lakes.job(), "SELECT right(source, 7), line, reason FROM dead_letters"),
        contains("input-8 1 malformed"));
    assertThat(
        lakes
            .ingest(lakes.file(Arrays.copyOf(CrawlCase.gzip(log("a").getBytes(UTF_8)), 60)))
            .refusal(),
        containsString("is damaged or cut short"));
    assertThat(
        lakes.ingest(lakes.file("PK\3\4".getBytes(UTF_8))).refusal(), containsString("Unpack it"));
  }

  @Test
  void aFileIsReadOnceAndADeadLetterCanBeReadAgain() throws IOException {
    Path file = lakes.lines(List.of(message("{\"id\": \"a\"}")));
    lakes.ingest(file).summary();
    assertThat(
        lakes.ingest(lakes.file(Files.readAllBytes(file))).summary(),
        containsString("nothing new"));
    Files.writeString(
        file,
        message("{\"id\": \"b\"}") + "\n" + message("{\"id\": \"c\"}").replace("ORG0", "ORG2"),
        StandardOpenOption.APPEND);
    lakes.ingest(file).summary();
    assertThat(lines(lakes.lake(0), "SELECT id FROM events ORDER BY id"), contains("a", "b"));
    assertThat(
        lines(lakes.job(), "SELECT line, tenant, reason FROM dead_letters"),
        contains("3 ORG2@AdobeOrg unknown_tenant"));

    // Each try before the cause is put right leaves the letter for the next.
    for (int tries = 0; tries < 2; tries++) {
      assertThat(
          lakes.ingest(lakes.folder.resolve("job/dead_letters")).summary(),
          containsString("unknown_tenant"));
    }
    new XdmTraffic(3, 1, 0)
        .writeTenants(lakes.folder.resolve("tenants.json"), lakes.folder.resolve("lakes"));
    lakes.ingest(lakes.folder.resolve("job/dead_letters")).summary();
    assertThat(lines(lakes.lake(2), "SELECT id FROM events"), contains("c"));
  }

  @Test
  void aHalfWrittenLineIsReadOnceItIsWhole() throws IOException {
    String text = log("a", "b").strip();
    Path file = lakes.folder.resolve("log.jsonl");
    // The job's own folder lies within the input.
    String input = lakes.folder + "/{log.jsonl,job}";
    for (String content : List.of(text.substring(0, text.length() - 9), text, text + " \n")) {
      Files.writeString(file, content);
      lakes.ingest(input).summary();
    }
    assertThat(ids(), contains("a", "b"));
    assertThat(
        lines(lakes.job(), "SELECT line, reason FROM dead_letters"), contains("2 malformed"));
  }

  @Test
  void aLogThatGrowsAndIsRotatedAndPackedGivesEachMessageOnce() throws IOException {
    Path logs = Files.createDirectories(lakes.folder.resolve("logs"));
    Files.writeString(logs.resolve("log"), log("a", "b"));
    lakes.ingest(logs).summary();

    Files.writeString(logs.resolve("log.1"), log("a", "b", "c"));
    Files.writeString(logs.resolve("log"), log("d"));
    assertThat(lakes.ingest(logs).err(), not(containsString("has changed")));

    Files.write(logs.resolve("log.2.gz"), CrawlCase.gzip(log("a", "b", "c").getBytes(UTF_8)));
    Files.delete(logs.resolve("log.1"));
    Files.write(logs.resolve("log.1.gz"), CrawlCase.gzip(log("d", "e").getBytes(UTF_8)));
    Files.writeString(logs.resolve("log"), "[" + log("f").strip() + "]");
    lakes.ingest(logs).summary();

    Files.writeString(logs.resolve("log"), "[" + log("f", "g").strip().replace("\n", ",\n") + "]");
    lakes.ingest(logs).summary();
    assertThat(ids(), contains("a", "b", "c", "d", "e", "f", "g"));
  }

  @Test
  void aCopyOfAFilesStartAddsNoRowInTheSameRunOrALaterOne() throws IOException {
    Path inbox = Files.createDirectories(lakes.folder.resolve("inbox"));
    Path whole =
        Files.writeString(inbox.resolve("a.jsonl"), log("a", "b", "c", "d", "e", "f", "g"));
    Files.writeString(inbox.resolve("head.jsonl"), log("a", "b"));
    lakes.ingest(inbox).summary();
    assertThat(ids(), contains("a", "b", "c", "d", "e", "f", "g"));

    Files.writeString(inbox.resolve("later.jsonl"), log("a", "b", "c"));
    Files.writeString(inbox.resolve("other end.jsonl"), log("a", "b", "c", "d", "x"));
    lakes.ingest(inbox).summary();
    assertThat(ids(), contains("a", "b", "c", "d", "e", "f", "g", "x"));

    Files.delete(whole);
    Files.delete(inbox.resolve("later.jsonl"));
    Files.writeString(inbox.resolve("last.jsonl"), log("a", "b", "c", "d", "e"));
    assertThat(lakes.ingest(inbox).refusal(), containsString("last.jsonl starts as the longer"));
  }

  @Test
  void anEmptyGzipFileIsRefused() throws IOException {
    Path file = Files.createFile(lakes.folder.resolve("day.jsonl.gz"));
    assertThat(lakes.ingest(file).refusal(), containsString("day.jsonl.gz is empty"));
  }

  @Test
  void anEditedFileIsRefusedAndOneWithOtherMessagesIsWarnedOf() throws IOException {
    Path file = Files.writeString(lakes.folder.resolve("export"), log("a", "b", "c", "d"));
    lakes.ingest(file).summary();
    for (String edited :
        List.of(log("a", "BB", "c", "d"), log("AA", "b", "c", "d", "e"), log("c", "d"))) {
      Files.writeString(file, edited);
      assertThat(lakes.ingest(file).refusal(), containsString("has been edited"));
    }
    Files.writeString(file, log("x"));
    assertThat(lakes.ingest(file).err(), containsString("the content has changed"));
    assertThat(ids(), contains("a", "b", "c", "d", "x"));
  }

  @Test
  void aLakeThatIsDownParksItsMessagesUntilAReplay() throws IOException {
    Path blocked =
        Files.writeString(
            Files.createDirectories(lakes.folder.resolve("lakes")).resolve("1"), "not a folder");
    Path file =
        lakes.lines(
            List.of(
                message("{\"id\": \"a\"}"), message("{\"id\": \"b\"}").replace("ORG0", "ORG1")));
    CommandResult first = lakes.ingest(file);
    assertThat(first.summary(), containsString("Messages parked for ORG1@AdobeOrg: 1."));
    assertThat(first.err(), containsString("Cannot write " + blocked));
    assertThat(lines(lakes.lake(0), "SELECT id FROM events"), contains("a"));
    assertThat(lakes.ingest(file, "--replay").status(), is(1));

    Files.delete(blocked);
    assertThat(lakes.ingest(file, "--replay").summary(), containsString("delivered: 1."));
    assertThat(lakes.ingest(file, "--replay").summary(), containsString("delivered: 0."));
    assertThat(lines(lakes.lake(1), "SELECT id FROM events"), contains("b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'id': 'a', 'location': 'a', 'credentials': {'secretAccessKey': 'hunter2'}}  | never their values
      {'id': 'a', 'location': 's3://key:hunter2@bucket/a'}                         | with no key in it
      {'id': 'a', 'location': 'a', 'credentials': {'profile': hunter2}}            | not valid JSON, at line 1
      {'id': 'a', 'location': 'a'}, {'id': 'b', 'location': 'a/b'}                 | overlap
      {'id': 'a', 'location': 'a'}, {'id': 'a', 'location': 'b'}                   | is there twice
      {'id': 'a', 'location': '~/a'}                                               | Write it in full
      {'id': 'a', 'locaton': 'a'}                                                  | needs an
      {'id': 'a', 'location': 'a', 'datasets': ['../x']}                           | must be a list of names
      """)
  void aWrongTenantsFileIsRefusedAndNoSecretIsQuoted(String tenants, String said)
      throws IOException {
    Files.writeString(
        lakes.folder.resolve("tenants.json"),
        "{\"tenants\": [" + tenants.replace('\'', '"') + "]}");
    assertThat(
        lakes.ingest(lakes.lines(List.of())).refusal(),
        allOf(containsString(said), not(containsString("hunter2"))));
  }

  private static String log(String... ids) {
    return Stream.of(ids)
        .map(id -> message("{\"id\": \"" + id + "\"}") + "\n")
        .collect(Collectors.joining());
  }

  private List<String> ids() {
    return lines(lakes.lake(0), "SELECT id FROM events ORDER BY id");
  }

  private static String joined(List<JsonNode> messages, String between) {
    return messages.stream().map(JsonNode::toString).collect(Collectors.joining(between));
  }

  private static String indented(List<JsonNode> messages) {
    return messages.stream().map(JsonNode::toPrettyString).collect(Collectors.joining("\n"));
  }

  /** Documents one after another, each without so many bytes of its header. */
  private static byte[] smile(List<JsonNode> messages, int dropped, String after)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (JsonNode message : messages) {
      byte[] bytes = Lakes.SMILE.writeValueAsBytes(message);
      out.write(bytes, dropped, bytes.length - dropped);
      out.write(after.getBytes(UTF_8));
    }
    return out.toByteArray();
  }
}
