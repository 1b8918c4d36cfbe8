package dev.footfall.benchmarks;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** How long after a session closes, by the wall clock, its row can be read. */
final class StreamLatency {
  private static final int GAP_SECONDS = 2;
  private static final int LATENESS_SECONDS = 2;
  private static final int FLUSH_SECONDS = 5;
  private static final int STEPS = 600;
  private static final int STEP_MILLIS = 100;
  private static final int VISITORS_IN_A_STEP = 100;

  private StreamLatency() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    OutputFolder tables = OutputFolder.of(bench.scratch("tables"));
    Map<String, Instant> firstSeen = new HashMap<>();
    Launcher flink = bench.analyze("flink");
    try (KafkaServer kafka = KafkaServer.start(bench.scratch("kafka"));
        TopicWriter writer = kafka.topic("hits", 4);
        Launcher.Running job =
            flink.start(
                "--input=" + kafka.address("hits"),
                "--output=" + tables.path(),
                "--checkpointDir=" + bench.scratch("checkpoints"),
                "--sessionGap=" + GAP_SECONDS + "s",
                "--allowedLateness=" + LATENESS_SECONDS + "s",
                "--flushInterval=" + FLUSH_SECONDS + "s")) {
      Await.until("the job was running", job, () -> !tables.manifests().isEmpty());
      for (int step = 0; step < STEPS; step++) {
        String prefix = step + "-";
        writer.send(
            IntStream.range(0, VISITORS_IN_A_STEP)
                .mapToObj(visitor -> Row.event(prefix + visitor, Instant.now()))
                .toList(),
            TableFile.jsonLines()::line);
        Thread.sleep(STEP_MILLIS);
        tables
            .files("sessions")
            .forEach(file -> firstSeen.putIfAbsent(file.toString(), Instant.now()));
      }
    }

    double[] delays =
        tables
            .query(
                "SELECT filename, end_time FROM read_parquet('"
                    + tables.path()
                    + "/sessions/*/*.parquet', filename = true)")
            .stream()
            .filter(session -> firstSeen.containsKey(session.get("filename")))
            .mapToDouble(
                session ->
                    Duration.between(
                                    (Instant) session.get("end_time"),
                                    firstSeen.get(session.get("filename")))
                                .toMillis()
                            / 1e3
                        - GAP_SECONDS)
            .sorted()
            .toArray();
    if (delays.length == 0) {
      throw new BenchmarkFailure("No session was written");
    }
    bench
        .table(
            "Seconds from a session's close to its file, with a lateness of %d s and a flush every %d s."
                .formatted(LATENESS_SECONDS, FLUSH_SECONDS),
            "sessions",
            "median",
            "longest",
            "lateness plus two flushes")
        .row(
            delays.length,
            delays[delays.length / 2],
            delays[delays.length - 1],
            LATENESS_SECONDS + 2 * FLUSH_SECONDS);
  }
}
