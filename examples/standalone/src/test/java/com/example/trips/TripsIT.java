package com.example.trips;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives this project's jar to {@code bin/footfall}. */
class TripsIT {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @TempDir Path folder;

  /**
   * With no lateness, what a run knows of earlier days' views comes from the rule's saved state.
   */
  @Test
  void tripsGoOnThroughDailyRunsAStreamAndForget() throws Exception {
    analyzeFile(view("ann", 0), view("bob", 0), view("cat", 0), view("dan", 0), view("eve", 6));
    analyzeFile(view("ann", 20), view("cat", 20), order("dan", 21), view("eve", 26));
    assertThat(
        trips(),
        contains(
            "ann 03-01 2 left open",
            "bob 03-01 1 left final",
            "cat 03-01 2 left open",
            "dan 03-01 1 converted final",
            "eve 03-01 2 left open"));

    analyzeTopic(view("ann", 40), view("bob", 41), order("eve", 42), view("fay", 43));
    assertThat(
        trips(),
        contains(
            "ann 03-01 3 left open",
            "bob 03-01 1 left final",
            "bob 03-03 1 left open",
            "cat 03-01 2 left open",
            "dan 03-01 1 converted final",
            "eve 03-01 2 converted final",
            "fay 03-03 1 left open"));

    Path ids = Files.write(folder.resolve("ids.txt"), List.of("bob", "cat", "dan"));
    footfall("forget", "--input=" + tables(), "--visitors=" + ids);
    assertThat(
        trips(),
        contains("ann 03-01 3 left open", "eve 03-01 2 converted final", "fay 03-03 1 left open"));

    // The erased visitors' open trips would come back here, had their state been kept.
    analyzeFile(order("ann", 60), view("gus", 80));
    assertThat(
        trips(),
        contains(
            "ann 03-01 3 converted final",
            "eve 03-01 2 converted final",
            "fay 03-03 1 left final",
            "gus 03-04 1 left open"));
  }

  private static Row view(String visitor, int hour) {
    return at(visitor, hour).with("kind", "product_view").with("product_id", "boots");
  }

  private static Row order(String visitor, int hour) {
    return at(visitor, hour).with("order_id", visitor + hour);
  }

  private static Row at(String visitor, int hour) {
    return Row.event(visitor, NOON.plus(Duration.ofHours(hour)));
  }

  /** It takes ten rows to move the horizon. These take it to the hour of the last row given. */
  private static List<Row> withCrowd(Row... rows) {
    List<Row> all = new ArrayList<>(List.of(rows));
    for (int i = 0; i < 10; i++) {
      all.add(Row.event("passerby" + i, rows[rows.length - 1].time()));
    }
    return all;
  }

  private void analyzeFile(Row... rows) throws Exception {
    Path file = folder.resolve(rows[0].time().getEpochSecond() + ".jsonl");
    TableFile.jsonLines().write(file, withCrowd(rows));
    footfall("analyze", "--input=" + file, "--output=" + tables(), "--allowedLateness=0s");
  }

  private void analyzeTopic(Row... rows) throws Exception {
    try (KafkaServer kafka = KafkaServer.start(folder.resolve("kafka"))) {
      try (TopicWriter topic = kafka.topic("events", 1)) {
        topic.send(withCrowd(rows), TableFile.jsonLines()::line);
      }
      footfall(
          "analyze",
          "--input=" + kafka.address("events"),
          "--output=" + tables(),
          "--format=jsonl",
          "--stopAtEnd",
          "--runner=direct",
          "--buckets=1");
    }
  }

  private static void footfall(String... arguments) throws Exception {
    Launcher.Result result =
        Launcher.footfall()
            .withArguments(List.of(arguments))
            .run("--rules=" + System.getProperty("rules.jar"));
    assertThat(result.stderr(), result.status(), is(0));
  }

  private Path tables() {
    return folder.resolve("tables");
  }

  private List<Object> trips() {
    return OutputFolder.of(tables())
        .query(
            """
            SELECT concat_ws(' ', visitor_id, strftime(date, '%m-%d'), views,
              if(converted, 'converted', 'left'), if(is_open, 'open', 'final')) AS trip
            FROM trips ORDER BY trip
            """)
        .stream()
        .map(row -> row.get("trip"))
        .toList();
  }
}
