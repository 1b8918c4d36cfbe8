package dev.footfall.snowplow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Streams;
import dev.footfall.snowplow.internal.text.Timestamps;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Snowplow's own cases, compared as their folder's README says. */
class SharedCasesTest {
  private static final List<String> JSON_COLUMNS =
      List.of("contexts", "derived_contexts", "unstruct_event", "pii");
  private final Map<String, EnrichConfig> configs = new HashMap<>();
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> payloadsAndLogLines() throws IOException {
    List<JsonNode> cases = new ArrayList<>();
    for (String file :
        List.of("enrich/payloads", "enrich/cloudfront", "more/payloads", "more/cloudfront")) {
      cases.addAll(Run.cases(file + ".jsonl"));
    }
    return cases.stream()
        .map(one -> DynamicTest.dynamicTest(one.get("id").asText(), () -> check(one)));
  }

  private void check(JsonNode one) throws Exception {
    JsonNode mock = one.path("mock");
    Run run;
    try (WebServer api =
        new WebServer(
            request ->
                new WebServer.Reply(
                    request.target().equals(mock.path("path").asText()) ? 200 : 404,
                    mock.path("response").toString()))) {
      JsonNode input = one.get("input");
      String record = input.path(input.has("line") ? "line" : "thrift_base64").asText();
      run =
          Run.of(
              config(one, api),
              input.has("line") ? PayloadFormat.CLOUDFRONT : PayloadFormat.THRIFT,
              List.of(record.getBytes(UTF_8)));
    }
    JsonNode expected = one.get("expected");
    assertThat(run.bad, hasSize(expected.get("bad").size()));
    for (JsonNode bad : expected.get("bad")) {
      List<String> blamed =
          Run.json(run.failure(bad.get("type").asText())).findValuesAsText("field");
      assertThat(
          blamed,
          containsInAnyOrder(Streams.stream(bad.path("fields")).map(JsonNode::asText).toArray()));
      BadRowSchemas.check(run.bad.get(0));
    }
    assertThat(run.good, hasSize(expected.get("good").size()));
    for (int i = 0; i < run.good.size(); i++) {
      for (Map.Entry<String, JsonNode> cell : expected.get("good").get(i).properties()) {
        String column = cell.getKey();
        String actual =
            column.equals("pii")
                ? run.pii.get(i).get("unstruct_event")
                : run.good.get(i).get(column);
        assertThat(
            column,
            comparable(column, actual, one),
            is(comparable(column, cell.getValue().textValue(), one)));
      }
    }
  }

  private static Object comparable(String column, String cell, JsonNode one) {
    if (cell == null || !JSON_COLUMNS.contains(column)) {
      return cell;
    }
    JsonNode data = Run.json(cell).get("data");
    if (!column.equals("derived_contexts")) {
      return column.equals("contexts") ? data : Run.json(cell);
    }
    // The log lines have YAUAA 5.8, whose fields and schema are others.
    boolean isOldYauaa = one.get("input").has("line");
    return HashMultiset.create(
        Streams.stream(data)
            .map(
                entity ->
                    isOldYauaa && entity.toString().contains("yauaa_context")
                        ? entity.at("/data/agentNameVersion")
                        : entity)
            .toList());
  }

  /** The cases name hosts and folders of their own, which become local ones here. */
  private EnrichConfig config(JsonNode one, WebServer api) throws IOException {
    String list =
        one.get("enrichments")
            .toString()
            .replace("\"maxmind\"", "\"" + SharedData.find("snowplow/maxmind").toUri() + "\"")
            .replace("http://snowplow-hosted-assets", api.url() + "/snowplow-hosted-assets")
            .replace("http://localhost:8000", api.url());
    assertThat(list.replace(api.url(), ""), not(matchesPattern(".*(https?|s3|gs)://.*")));
    String key = list + one.get("etl_tstamp");
    if (!configs.containsKey(key)) {
      Path file =
          Files.writeString(
              folder.resolve(configs.size() + ".json"),
              "{\"schema\":\"iglu:com.snowplowanalytics.snowplow/enrichments/jsonschema/1-0-0\",\"data\":"
                  + list
                  + "}");
      Path resolver = Files.writeString(folder.resolve("resolver"), BadRowSchemas.sharedResolver());
      EnrichConfig config =
          EnrichConfig.create().withEnrichments(file.toString()).withResolver(resolver.toString());
      configs.put(
          key,
          one.hasNonNull("etl_tstamp")
              ? config.withEtlTime(
                  Instant.ofEpochMilli(Timestamps.parse(one.get("etl_tstamp").asText())))
              : config);
    }
    return configs.get(key);
  }
}
