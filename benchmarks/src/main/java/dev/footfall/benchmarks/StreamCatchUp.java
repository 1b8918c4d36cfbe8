package dev.footfall.benchmarks;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/** A stream that catches up on a topic, beside the batch job and a consumer that only parses. */
final class StreamCatchUp {
  private static final String TOPIC = "hits";
  private static final int PARTITIONS = 8;

  private StreamCatchUp() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int hits = bench.flags().count("hits", 5_000_000);
    int days = bench.flags().count("days", 4);
    Path feed = bench.feeds().history(hits, days);
    Path header = AdobeFeed.create().writeHeader(bench.scratch("column_headers.tsv"));
    Path batch = bench.scratch("batch");
    Path stream = bench.scratch("stream");
    Launcher flink = Bench.withHeap(bench.analyze("flink"), "4g");
    MarkdownTable table =
        bench.table(
            "%s hits of 30 columns over %d days, in %d partitions."
                .formatted(MarkdownTable.format(hits), days, PARTITIONS),
            "job",
            "seconds",
            "events a second a core",
            "times the batch's time");
    double batchSeconds = Bench.fromEmpty(1, flink, feed, batch);
    ObjDoubleConsumer<String> row =
        (job, seconds) ->
            table.row(
                job, seconds, Math.round(hits / seconds / Bench.CORES), seconds / batchSeconds);
    row.accept("batch on Flink, from gzipped files", batchSeconds);

    try (KafkaServer kafka = KafkaServer.start(bench.scratch("kafka"))) {
      try (TopicWriter writer = kafka.topic(TOPIC, PARTITIONS)) {
        writer.send(Traffic.adobe().withHits(hits).withDays(days), AdobeFeed.create()::line);
      }
      row.accept(
          "a consumer that only parses, on one thread",
          Bench.seconds(
              plainConsumer(), kafka.servers(), TOPIC, header.toString(), Integer.toString(hits)));
      row.accept(
          "stream on Flink, with checkpoints",
          Bench.seconds(
              flink,
              "--input=" + kafka.address(TOPIC),
              "--header=" + header,
              "--output=" + stream,
              "--checkpointDir=" + bench.scratch("checkpoints"),
              "--stopAtEnd"));
    }
    Bench.expectAllRead(stream, hits);
    for (String name : List.of("events", "sessions", "conversions", "attribution", "daily")) {
      String digest =
          "SELECT count(*), sum(hash(t))::VARCHAR FROM (SELECT COLUMNS(c -> c <> 'is_open') FROM "
              + name
              + ") t";
      if (!OutputFolder.of(stream).query(digest).equals(OutputFolder.of(batch).query(digest))) {
        throw new BenchmarkFailure("The stream and the batch differ in " + name);
      }
    }
    bench.conclude(
        "The stream and the batch gave the same events, sessions, conversions, attribution and daily totals.");
  }

  /** Its class is named, not loaded, as only its own process has the parser. */
  private static Launcher plainConsumer() {
    Path jar = Checkout.thinJar("runners/flink");
    return Launcher.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:+UseParallelGC",
        "-cp",
        jar + File.pathSeparator + System.getProperty("java.class.path"),
        "dev.footfall.benchmarks.PlainConsumer");
  }
}
