package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.pipelines.Lakes.JSON;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.testing.internal.SharedData;
import dev.footfall.testing.internal.traffic.XdmTraffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code ingest} writes, read back with DuckDB. */
class IngestValuesTest {
  private Lakes lakes;

  @BeforeEach
  void makeLakes(@TempDir Path folder) throws IOException {
    lakes = new Lakes(folder);
  }

  @Test
  void adobesExamplesKeepTheirValuesInJsonAndSmile() throws IOException {
    XdmTraffic.writeSchemas(SharedData.find("xdm/schemas"), lakes.folder.resolve("schemas"));
    List<JsonNode> json = new ArrayList<>();
    List<JsonNode> smile = new ArrayList<>();
    for (int example = 1; example <= 7; example++) {
      JsonNode record =
          JSON.readTree(
              SharedData.find("xdm/examples/experienceevent.example." + example + ".json")
                  .toFile());
      json.add(XdmTraffic.envelope(Lakes.TENANT, "events", record));
      smile.add(XdmTraffic.envelope(Lakes.TENANT, "binary", record));
    }
    String summary = lakes.ingest(lakes.lines(json), "--input=" + lakes.smile(smile)).summary();

    assertThat(summary, containsString("Read 14 rows from files. 14 kept"));
    assertThat(
        lines(
            lakes.lake(0),
            "(FROM events EXCEPT ALL FROM \"binary\") UNION ALL (FROM \"binary\" EXCEPT ALL FROM events)"),
        is(List.of()));
    assertThat(
        lines(
            lakes.lake(0),
            """
        SELECT date, epoch_ms(timestamp), web.webPageDetails.URL, commerce."order".payments[2].paymentAmount, cardinality(identityMap),
          identityMap['https://data.adobe.io/entities/namespace/4'][1].id, placeContext.geo._schema.latitude, placeContext.geo.city,
          _undeclared->>'$."xdm:commerce"."xdm:order"."xdm:payments"[1]."xdm:transactionId"'
        FROM events WHERE commerce."order".purchaseID = 'a8g784hjq1mnp3'"""),
        contains(
            "2017-09-26 1506441145000 https://www.example.com/orderConf 100 3 92312748749128 35.6185 Tōkyō transactid-a222"));
    assertThat(
        lines(
            lakes.lake(0),
            "SELECT DISTINCT advertising.adViewability.percentViewable AS p, typeof(p) FROM events WHERE p > 0"),
        contains("89 TINYINT"));
  }

  @Test
  void generatedTrafficComesBackWholeInFilesNearTheTargetFromEvenWriters() throws IOException {
    XdmTraffic.writeSchemas(SharedData.find("xdm/schemas"), lakes.folder.resolve("schemas"));
    List<ObjectNode> messages =
        LongStream.range(0, 6_000).mapToObj(new XdmTraffic(2, 10, 0.9)::message).toList();
    lakes.ingest(lakes.lines(messages), "--writers=3", "--targetFileSize=160KB").summary();

    assertThat(
        new HashSet<>(lakes.records("events0"))
            .equals(
                messages.stream()
                    .filter(
                        message ->
                            message.at("/header/imsOrgId").asText().equals(Lakes.TENANT)
                                && message.at("/header/datasetId").asText().equals("events0"))
                    .map(message -> Lakes.comparable(message.at("/body/xdmEntity")))
                    .collect(Collectors.toSet())),
        is(true));
    List<Long> sizes =
        lakes.lake(0).files("events0").stream()
            .map(file -> file.toFile().length())
            .sorted()
            .toList();
    assertThat(sizes.size(), greaterThan(6));
    // Each writer's last file holds what is left.
    sizes.stream().skip(3).forEach(size -> assertThat(size / (160.0 * 1024), closeTo(1, 0.25)));
    assertThat(lakes.lake(1).files("events3").size(), is(1));
    JsonNode totals = lakes.job().manifests().get(0).path("totals");
    IntStream.range(0, 3)
        .forEach(
            writer -> assertThat(totals.path("writer:" + writer).asDouble(), closeTo(2_000, 300)));
    assertThat(
        totals.path("undeclared:web.webPageDetails.loadMillis").asLong(),
        is(messages.stream().filter(message -> message.findValue("loadMillis") != null).count()));
  }

  @Test
  void randomSchemasAndRecordsComeBackAsTheyWere() throws IOException {
    Random random = new Random(8);
    ObjectNode fields = JSON.createObjectNode();
    for (int field = 0; field < 60; field++) {
      fields.set("f" + field, randomSchema(random, 5));
    }
    lakes.withFields(fields.toString());
    ObjectNode schema = JSON.createObjectNode().put("type", "object").set("properties", fields);
    List<JsonNode> records = Stream.generate(() -> randomValue(schema, random)).limit(300).toList();
    lakes
        .ingest(
            lakes.lines(
                records.stream()
                    .map(record -> XdmTraffic.envelope(Lakes.TENANT, "events", record))
                    .toList()),
            "--input="
                + lakes.smile(
                    records.stream()
                        .map(record -> XdmTraffic.envelope(Lakes.TENANT, "smile", record))
                        .toList()))
        .summary();

    for (String dataset : List.of("events", "smile")) {
      List<JsonNode> found = lakes.records(dataset);
      assertThat(found.size(), is(records.size()));
      for (int row = 0; row < records.size(); row++) {
        assertThat(found.get(row), is(Lakes.comparable(records.get(row))));
      }
    }
  }

  private static ObjectNode randomSchema(Random random, int depth) {
    ObjectNode schema = JSON.createObjectNode();
    switch (random.nextInt(depth == 0 ? 6 : 14)) {
      case 0 -> schema.put("type", "string");
      case 1 -> schema.put("type", "number");
      case 2 -> schema.put("type", "boolean");
      case 3 -> schema.put("type", "integer");
      case 4 -> schema.put("type", "integer").put("minimum", -30_000).put("maximum", 30_000);
      case 5 -> schema.put("type", "string").put("format", "date");
      case 6, 7, 8 -> schema.put("type", "array").set("items", randomSchema(random, depth - 1));
      case 9, 10 ->
          schema.put("type", "object").set("additionalProperties", randomSchema(random, depth - 1));
      default -> {
        ObjectNode fields = schema.put("type", "object").putObject("properties");
        IntStream.rangeClosed(0, random.nextInt(3))
            .forEach(field -> fields.set("g" + field, randomSchema(random, depth - 1)));
      }
    }
    return schema;
  }

  private static JsonNode randomValue(JsonNode schema, Random random) {
    ObjectNode object = JSON.createObjectNode();
    ArrayNode array = JSON.createArrayNode();
    Function<JsonNode, JsonNode> orNull =
        below -> random.nextInt(5) == 0 ? JSON.nullNode() : randomValue(below, random);
    // The fields whose names end in 7 are never there.
    schema.path("properties").properties().stream()
        .filter(field -> !field.getKey().endsWith("7") && random.nextInt(4) > 0)
        .forEach(field -> object.set(field.getKey(), orNull.apply(field.getValue())));
    if (schema.has("properties") && random.nextInt(4) == 0) {
      object.putArray("extra").add(random.nextDouble()).addObject().put("é", "😀");
    }
    for (int left = random.nextInt(4); left > 0; left--) {
      if (schema.has("items")) {
        array.add(orNull.apply(schema.get("items")));
      } else if (schema.has("additionalProperties")) {
        object.set("xdm:key/" + left, orNull.apply(schema.get("additionalProperties")));
      }
    }
    return switch (schema.get("type").asText()) {
      case "string" ->
          array.textNode(
              schema.has("format")
                  ? LocalDate.ofEpochDay(random.nextInt(-30_000, 30_000)).toString()
                  : "a😀\"\n".repeat(random.nextInt(30)));
      case "number" -> array.numberNode(random.nextGaussian() * 1e6);
      case "boolean" -> array.booleanNode(random.nextBoolean());
      case "integer" ->
          array.numberNode(
              schema.has("minimum") ? random.nextInt(-30_000, 30_000) : random.nextLong());
      case "array" -> array;
      default -> object;
    };
  }

  @Test
  void namesTimesAndNumbersAreReadHoweverTheyAreSpelled() throws IOException {
    lakes.withFields(
        Lakes.FIELDS.replace(
            "\"xdm:born\"", "\"date\": {\"type\": \"string\"}, \"any\": {}, \"xdm:born\""));
    lakes
        .ingest(
            lakes.lines(
                Stream.of(
                        "{'xdm:id': 'a', 'schema:latitude': 1, 'xdm:volume': 1.0e2, 'schema:longitude': 2, 'xdm:timestamp': '2026-03-01T23:30:00-01:00'}",
                        "{'id': 'b', '_schema': {'latitude': 1, 'longitude': 2}, 'volume': 100, 'timestamp': '2026-03-02t00:30:00.000000z'}",
                        "{'id': 'c', 'timestamp': '1969-12-31 23:59:59.999999Z', 'date': 'mine', 'any': [1, {'a': 1.50}]}",
                        "{'id': 'd', 'long': 0.12345678901234567890123, 'huge': 1e999}")
                    .map(record -> Lakes.message(record.replace('\'', '"')))
                    .toList()))
        .summary();

    String today = lakes.job().manifests().get(0).path("started").asText().substring(0, 10);
    assertThat(
        lines(
            lakes.lake(0),
            "SELECT id, date, epoch_ms(timestamp), _schema.longitude, volume, date_, \"any\"::VARCHAR, _undeclared::VARCHAR FROM events ORDER BY id"),
        contains(
            "a 2026-03-02 1772411400000 2 100 null null null",
            "b 2026-03-02 1772411400000 2 100 null null null",
            "c 1969-12-31 -1 null null mine [1,{\"a\":1.5}] {\"timestamp\":\"1969-12-31 23:59:59.999999Z\"}",
            "d "
                + today
                + " null null null null null {\"long\":0.12345678901234567890123,\"huge\":1E+999}"));
  }

  @Test
  void versionsOfASchemaReadTogetherAndAChangedTypeIsRefused() throws IOException {
    String schema =
        "{'$id': '"
            + XdmTraffic.SCHEMA
            + "', 'version': '%s', 'properties': {'id': {'type': '%s'}, 'page': {'properties': {%s'name': {'type': 'string'}}}}}";
    lakes.schema("one", schema.formatted("1.0", "string", "").replace('\'', '"'));
    lakes.schema(
        "two",
        schema.formatted("2.0", "string", "'rank': {'type': 'integer'}, ").replace('\'', '"'));
    lakes.schema("three", schema.formatted("3.0", "boolean", "").replace('\'', '"'));
    lakes
        .ingest(
            lakes.lines(
                IntStream.rangeClosed(1, 4)
                    .mapToObj(
                        version ->
                            Lakes.message(
                                    "{\"id\": \""
                                        + version
                                        + "\", \"page\": {\"name\": \"p\", \"rank\": 5}}")
                                .replace("version=1", "version=" + version))
                    .toList()))
        .summary();

    assertThat(
        lines(
            lakes.lake(0),
            "SELECT id, page.name, page.rank, _undeclared::VARCHAR FROM read_parquet('%s/*/*/*.parquet', union_by_name = true) ORDER BY id"
                .formatted(lakes.lake(0).path())),
        contains("1 p null {\"page\":{\"rank\":5}}", "2 p 5 null"));
    assertThat(
        lines(lakes.job(), "SELECT line, reason FROM dead_letters ORDER BY line"),
        contains("3 bad_schema", "4 unknown_schema"));
  }
}
