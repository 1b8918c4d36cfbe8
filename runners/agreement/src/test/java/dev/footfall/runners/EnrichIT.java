package dev.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import dev.footfall.testing.internal.traffic.SnowplowTraffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Enrichment in each runner's jar, where its libraries meet the runner's own. */
class EnrichIT {
  private static final SnowplowTraffic TRAFFIC = SnowplowTraffic.seeded(7);
  private static final String ATOMIC = "shredded/vendor=com.snowplowanalytics.snowplow/name=atomic";
  @TempDir Path folder;

  @Test
  @Tag("slow")
  void everyRunnerGivesOneAnswerWithYauaa() throws Exception {
    SnowplowSetup setup =
        SnowplowSetup.in(folder.resolve("config"))
            .usual()
            .enrichment("yauaa_enrichment_config", "1-0-0", "{}");
    String script =
        Base64.getEncoder()
            .encodeToString(
                "function process(event) { event.setApp_id(event.getGeo_city()); }"
                    .getBytes(UTF_8));
    setup
        .enrichment("javascript_script_config", "1-0-0", "{\"script\": \"" + script + "\"}")
        .enrichment(
            "pii_enrichment_config",
            "2-0-0",
            """
            {"pii": [{"json": {"field": "contexts", "schemaCriterion": "iglu:com.example/product/jsonschema/1-*-*", "jsonPath": "$.tags[?(@ == 'boots')]"}}],
             "strategy": {"pseudonymize": {"hashFunction": "MD5", "salt": "s"}}}""");
    TRAFFIC.write(folder.resolve("raw/1"), 0, 200);
    Files.writeString(
        TRAFFIC.write(folder.resolve("raw/2"), 150, 300), "broken\n", StandardOpenOption.APPEND);
    for (String runner : List.of("direct", "flink", "spark")) {
      Path out = folder.resolve(runner);
      Launcher.Result result =
          succeed(
              enrich(
                  setup,
                  "--input=" + folder.resolve("raw"),
                  "--output=" + out,
                  "--etlTime=2026-03-02"),
              "--runner=" + runner);
      assertThat(
          result.stderr().replaceAll("(?m)^\\d+ s: .*\n", ""),
          not(matchesPattern("(?s).*(ERROR|Exception).*")));
      assertThat(lines(out.resolve("good")), hasSize(350));
      assertThat(
          lines(out.resolve("good")),
          everyItem(allOf(startsWith("City "), not(containsString("\"boots\"")))));
      assertThat(lines(out.resolve("bad")), hasSize(1));
      assertThat(lines(out.resolve(ATOMIC)), hasSize(300));
      assertThat(lines(out.resolve("shredded")), is(lines(folder.resolve("direct/shredded"))));
    }
  }

  @Test
  @Tag("slow")
  void aKilledStreamLosesAndDoublesNothingAndSparkContinuesIt() throws Exception {
    Path out = folder.resolve("out");
    String checkpoints = "--checkpointDir=" + folder.resolve("checkpoints");
    try (KafkaServer kafka = KafkaServer.start(folder.resolve("kafka"));
        TopicWriter topic = kafka.topic("raw", 2)) {
      Launcher enrich =
          enrich(
              SnowplowSetup.in(folder.resolve("config")).fingerprint(),
              "--input=" + kafka.address("raw"),
              "--output=" + out,
              "--flushInterval=500ms");
      for (int round = 0; round < 2; round++) {
        int first = 1_000 * round;
        send(topic, first, first + 500);
        try (Launcher.Running job = enrich.start(checkpoints)) {
          Await.until(
              "the job published", job, () -> lines(out.resolve("good")).size() >= first + 500);
          try (TopicWriter grown = kafka.grow("raw", 3 + round)) {
            send(grown, first + 400, first + 1_000);
          }
        }
      }
      succeed(enrich, checkpoints, "--stopAtEnd");
      send(topic, 1_900, 2_100);
      succeed(enrich, "--runner=spark", "--stopAtEnd");
    }
    assertThat(lines(out.resolve("good")), hasSize(2_400));
    assertThat(lines(out.resolve(ATOMIC)), hasSize(2_100));
    assertThat(
        lines(out.resolve(ATOMIC)).stream().map(line -> line.split("\t")[6]).distinct().count(),
        is(2_100L));
  }

  private static void send(TopicWriter topic, int from, int to) {
    IntStream.range(from, to).forEach(i -> topic.send(TRAFFIC.record(i).bytes(), Map.of()));
    topic.flush();
  }

  private static Launcher enrich(SnowplowSetup setup, String... flags) {
    return Launcher.footfall()
        .withEnvironment("JAVA_OPTS", "-Xmx1g " + QuickStart.JVM_FLAG)
        .withArguments(List.of("enrich", "--shred"))
        .withArguments(setup.flags())
        .withArguments(List.of(flags));
  }

  private static Launcher.Result succeed(Launcher command, String... flags)
      throws IOException, InterruptedException {
    Launcher.Result result = command.run(flags);
    assertThat(result.stderr(), result.status(), is(0));
    return result;
  }

  private static List<String> lines(Path table) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.exists(table) ? Files.walk(table) : Stream.empty()) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    Collections.sort(lines);
    return lines;
  }
}
