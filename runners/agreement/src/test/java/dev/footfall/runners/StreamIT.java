package dev.footfall.runners;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.SampleFeed;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams as processes: on every runner, left running, and killed. */
class StreamIT {
  private static final TableFile JSON = TableFile.jsonLines();

  @AutoClose private static KafkaServer kafka;

  @TempDir Path folder;
  private final String topic = "t" + UUID.randomUUID();

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.start(data);
  }

  @Test
  void aStopTwoKillsABrokerRestartAndAGrowingTopicLoseAndDoubleNothing() throws Exception {
    survive(3);
  }

  @Test
  @Tag("slow")
  void tenKillsAndABrokerRestartLoseAndDoubleNothing() throws Exception {
    survive(11);
  }

  /**
   * Each end comes while records arrive, at a moment that has no tie to flushes or checkpoints. The
   * first is a clean stop, and the others are kills. The topic grows under the second job, and
   * before the third.
   */
  private void survive(int kills) throws Exception {
    List<Row> rows = Traffic.table().withPeople().withHits(kills * 2_400L).withDays(12).rows();
    Launcher analyze =
        analyze(
            "--checkpointDir=" + folder.resolve("checkpoints"),
            "--flushInterval=500ms",
            "--lookback=3d");
    Random random = new Random(1);
    kafka.topic(topic, 2).close();
    for (int kill = 0; kill < kills; kill++) {
      List<Row> piece = rows.subList(kill * 2_400, (kill + 1) * 2_400);
      long before = commits();
      if (kill == 2) {
        try (TopicWriter writer = kafka.grow(topic, 5)) {
          writer.send(piece.subList(0, 600), JSON::line);
          piece = piece.subList(600, piece.size());
        }
      }
      try (Launcher.Running job = analyze.start()) {
        Await.until("the job published", job, () -> commits() > before);
        assertThat(job.stderr(), containsString(kill == 0 ? "Starting run 1" : "Resuming run 1"));
        if (kill == 1) {
          kafka.restart();
        }
        try (TopicWriter writer = kill == 1 ? kafka.grow(topic, 4) : kafka.topic(topic, 2)) {
          for (List<Row> burst : Lists.partition(piece, 300)) {
            writer.send(burst, JSON::line);
            Thread.sleep(random.nextInt(250));
          }
        }
        if (kill == 0) {
          job.stop();
        } else if (kill == 1) {
          Await.until("the job read on", job, () -> tables().counts().get("read") == 2 * 2_400);
          assertThat(tables().manifests().get(0).at("/inputs/3/to").asLong(), greaterThan(0L));
        }
      }
      assertThat(tables().value("SELECT count(*) - count(DISTINCT event_key) FROM events"), is(0L));
    }
    succeed(analyze, "--stopAtEnd");

    Oracle oracle = Oracle.of(rows).withLookback(Duration.ofDays(3));
    Path batch = folder.resolve("batch");
    succeed(
        QuickStart.footfall(),
        "analyze",
        "--input=" + JSON.write(folder.resolve("rows.jsonl"), rows),
        "--output=" + batch,
        "--lookback=3d");
    assertThat(tables(), agreesWith(oracle));
    assertThat(tables(), hasSameTablesAs(OutputFolder.of(batch)));
    assertThat(tables().counts(), is(oracle.counts()));
  }

  @Test
  void sparkContinuesAFolderOfGeneratedHits() throws Exception {
    continueOn("direct", "spark");
  }

  @Test
  @Tag("slow")
  void generatedHitsGiveOneAnswerWhicheverRunnerContinuesTheFolder() throws Exception {
    continueOn("spark", "flink", "spark");
  }

  private void continueOn(String... runners) throws Exception {
    String header = "--header=" + folder.resolve("column_headers.tsv");
    List<Row> rows = new ArrayList<>();
    int day = 1;
    for (String runner : runners) {
      LocalDate first = LocalDate.of(2026, 3, day);
      succeed(
          QuickStart.footfall(),
          "generate",
          "--output=" + kafka.address(topic),
          header,
          "--hits=2000",
          "--days=2",
          "--partitions=1",
          "--firstDay=" + first,
          "--seed=" + day);
      rows.addAll(SampleFeed.traffic("adobe", 2_000, 2, first, day).rows());
      succeed(analyze("--runner=" + runner, header), "--stopAtEnd");
      day += 3;
    }

    assertThat(tables(), agreesWith(Oracle.of(rows)));
    assertThat(tables(), hasCountsThatAddUp());
    Launcher.Result endless = analyze("--runner=spark").run();
    assertThat(
        endless.stderr(), allOf(containsString("--stopAtEnd"), containsString("--runner=flink")));
    assertThat(endless.status(), is(2));
  }

  @Test
  @Tag("slow")
  void onFlinkABatchAStreamAnErasureAndABatchEqualTheOracle() throws Exception {
    List<List<Row>> pieces = Rows.cut(Traffic.table().withHits(3_000).withDays(8).rows(), 3, 11);
    Launcher flink = QuickStart.footfall();
    String output = "--output=" + tables().path();
    String first = "--input=" + JSON.write(folder.resolve("first.jsonl"), pieces.get(0));
    String last = "--input=" + JSON.write(folder.resolve("last.jsonl"), pieces.get(2));
    try (TopicWriter writer = kafka.topic(topic, 2)) {
      writer.send(pieces.get(1), JSON::line);
    }

    succeed(flink, "analyze", "--runner=flink", first, output);
    succeed(analyze("--checkpointDir=" + folder.resolve("checkpoints")), "--stopAtEnd");
    List<String> ids =
        tables()
            .query(
                "SELECT visitor_id FROM events GROUP BY 1 HAVING md5(visitor_id) < '6' AND count(user_id) + count(order_id) = 0")
            .stream()
            .map(row -> String.valueOf(row.get("visitor_id")))
            .toList();
    Path list = Files.write(folder.resolve("ids.txt"), ids);
    succeed(flink, "forget", "--input=" + tables().path(), "--visitors=" + list);
    succeed(flink, "analyze", "--runner=flink", last, output);

    assertThat(
        tables(),
        agreesWith(
            Oracle.of(
                Iterables.filter(
                    Iterables.concat(pieces), row -> !ids.contains(row.get("visitor_id"))))));
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"flink", "direct"})
  void idlePartitionsFollowAReplayAndAKilledRunWithNoCheckpointIsDoneAgain(String runner)
      throws Exception {
    List<Row> rows = Traffic.table().withPeople().withHits(3_000).withDays(8).rows();
    Launcher analyze = analyze("--runner=" + runner, "--flushInterval=500ms", "--idleTimeout=1s");
    try (TopicWriter writer = kafka.topic(topic, 4);
        Launcher.Running job = analyze.start()) {
      // Partition 3 stays empty, and each of the others is silent while the rest are written.
      for (int partition = 0; partition < 3; partition++) {
        List<Row> piece = rows.subList(partition * 1_000, (partition + 1) * 1_000);
        writer.sendTo(partition, piece.stream().map(JSON::line).toList());
        Instant passed = piece.get(900).time();
        Await.until("time went on", job, () -> watermark().isAfter(passed));
      }
      Await.until(
          "it said so",
          job,
          () ->
              job.stderr()
                  .matches(
                      "(?s).*read 3,000, rate .*, lag 0, watermark 2026.*late 0, rejected 0.*"));
      assertThat(job.stderr(), containsString("cannot resume"));
      assertThat(tables().table("daily"), not(empty()));
      assertThat(tables().value("SELECT bool_or(is_open) FROM sessions"), is(false));
    }

    assertThat(succeed(analyze, "--stopAtEnd").stderr(), containsString("Its files are removed"));
    assertThat(tables(), agreesWith(Oracle.of(rows)));
  }

  @Test
  @Tag("slow")
  void aBacklogBehindAnEmptyPartitionFitsASmallHeapAndIsFoldedByDefault() throws Exception {
    int hits = 1_200_000;
    try (TopicWriter writer = kafka.topic(topic, 1)) {
      writer.send(Traffic.table().withHits(hits).withDays(4), JSON::line);
    }
    kafka.grow(topic, 2).close();
    Launcher analyze =
        analyze("--checkpointDir=" + folder.resolve("checkpoints"), "--flushInterval=5s")
            .withEnvironment("JAVA_OPTS", "-Xmx512m")
            .withTimeout(Duration.ofMinutes(15));

    try (Launcher.Running job = analyze.start("--idleTimeout=1h")) {
      for (long goal = 0; goal < hits; goal += hits / 12) {
        long least = goal + hits / 12;
        Await.until("it read on", job, () -> tables().counts().getOrDefault("read", 0L) >= least);
      }
      assertThat(watermark(), is(Instant.MIN));
    }
    try (Launcher.Running job = analyze.start()) {
      Await.until("time went on", job, () -> watermark().isAfter(Instant.MIN));
    }
    succeed(analyze, "--stopAtEnd");

    assertThat(tables().counts().get("rejected"), is(0L));
    assertThat(tables(), hasCountsThatAddUp());
  }

  @Test
  void aSessionClosesWhileTheTopicIsSilentAndALaterCommandTakesOver() throws Exception {
    String checkpoints = "--checkpointDir=" + folder.resolve("checkpoints");
    Launcher analyze =
        analyze(
            "--flushInterval=500ms", "--idleTimeout=1s", "--sessionGap=2s", "--allowedLateness=1s");
    try (TopicWriter writer = kafka.topic(topic, 2);
        Launcher.Running job = analyze.start(checkpoints)) {
      writer.send(List.of(Row.event("ann", Instant.now())), JSON::line);
      Await.until("the session closed", job, () -> tables().files("sessions").size() > 1);

      Launcher.Result forgetful = analyze.run("--stopAtEnd");
      assertThat(forgetful.stderr(), containsString("resumes on Flink from its checkpoint"));
      assertThat(forgetful.status(), is(2));
      assertThat(job.isAlive(), is(true));

      succeed(analyze, checkpoints, "--stopAtEnd");
      assertThat(job.await().stderr(), containsString("has taken over"));
    }
    assertThat(
        tables().query("SELECT visitor_id, is_open FROM sessions"),
        contains(Map.of("visitor_id", "ann", "is_open", false)));
  }

  private Launcher analyze(String... flags) {
    return Launcher.footfall()
        .withEnvironment("JAVA_OPTS", "-Xmx1g " + QuickStart.JVM_FLAG)
        .withTimeout(Duration.ofMinutes(3))
        .withArguments(
            List.of("analyze", "--input=" + kafka.address(topic), "--output=" + tables().path()))
        .withArguments(List.of(flags));
  }

  private static Launcher.Result succeed(Launcher command, String... flags)
      throws IOException, InterruptedException {
    Launcher.Result result = command.run(flags);
    assertThat(result.stderr(), result.status(), is(0));
    return result;
  }

  private OutputFolder tables() {
    return OutputFolder.of(folder.resolve("tables"));
  }

  private long commits() {
    return tables().manifests().stream()
        .mapToLong(manifest -> manifest.path("commit").asLong())
        .sum();
  }

  private Instant watermark() {
    return tables().manifests().stream()
        .map(manifest -> manifest.path("watermark").textValue())
        .filter(Objects::nonNull)
        .map(Instant::parse)
        .findFirst()
        .orElse(Instant.MIN);
  }
}
