package dev.footfall.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The size of a stream's state as steady traffic goes on for four lookbacks. */
final class StreamState {
  private static final int LOOKBACK_DAYS = 30;
  private static final int DAYS = 4 * LOOKBACK_DAYS;

  private StreamState() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int hitsInADay = bench.flags().count("hits", 2_000);
    Traffic steady = Traffic.adobe().withHits((long) hitsInADay * DAYS).withDays(DAYS);
    Launcher flink =
        bench
            .analyze("flink")
            .withArguments(
                List.of("--header=" + AdobeFeed.create().writeHeader(bench.scratch("header"))));
    MarkdownTable table =
        bench.table(
            "%s hits a day, with a lookback of %d days."
                .formatted(MarkdownTable.format(hitsInADay), LOOKBACK_DAYS),
            "traffic",
            "days",
            "visitors held",
            "state, MB",
            "newest checkpoint, MB");
    try (KafkaServer kafka = KafkaServer.start(bench.scratch("kafka"))) {
      follow("steady", steady, kafka, flink, bench, table);
      follow("one-visitor", steady.withOneVisitor(), kafka, flink, bench, table);
    }
  }

  private static void follow(
      String name,
      Traffic traffic,
      KafkaServer kafka,
      Launcher flink,
      Bench bench,
      MarkdownTable table)
      throws IOException, InterruptedException {
    OutputFolder tables = OutputFolder.of(bench.scratch(name));
    Path checkpoints = bench.scratch(name + "-checkpoints");
    try (TopicWriter writer = kafka.topic(name, 1);
        Launcher.Running job =
            flink.start(
                "--input=" + kafka.address(name),
                "--output=" + tables.path(),
                "--checkpointDir=" + checkpoints,
                "--flushInterval=1s")) {
      long total = 0;
      for (int day = 1; day <= DAYS; day++) {
        List<Row> rows = new ArrayList<>();
        traffic.day(day - 1).forEach(rows::add);
        writer.send(rows, AdobeFeed.create()::line);
        total += rows.size();
        if (day % LOOKBACK_DAYS == 0) {
          long sent = total;
          Await.until("all was read", job, () -> tables.counts().getOrDefault("read", 0L) == sent);
          // Two more flushes, so that every bucket has folded what it was sent.
          long settled = manifest(tables).path("commit").asLong() + 2;
          Await.until(
              "all was folded", job, () -> manifest(tables).path("commit").asLong() >= settled);
          Thread.sleep(1_500);
          JsonNode state = manifest(tables).path("state");
          table.row(
              name,
              day,
              state.path("visitors").asLong(),
              state.path("bytes").asLong() / 1e6,
              newestSize(checkpoints));
        }
      }
    }
  }

  /** Flink keeps several, and may delete an old one while they are listed. */
  private static double newestSize(Path checkpoints) throws IOException {
    try (Stream<Path> files = Files.walk(checkpoints)) {
      return Folders.megabytes(
          files
              .filter(file -> file.endsWith("_metadata"))
              .map(Path::getParent)
              .max(
                  Comparator.comparingInt(
                      one -> Integer.parseInt(one.getFileName().toString().replace("chk-", ""))))
              .orElseThrow());
    } catch (UncheckedIOException deleted) {
      return newestSize(checkpoints);
    }
  }

  private static JsonNode manifest(OutputFolder tables) {
    return tables.manifests().get(0);
  }
}
