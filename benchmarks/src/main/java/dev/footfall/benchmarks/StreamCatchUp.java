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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A stream that catches up on a topic, beside the batch job and a consumer that only parses. */
final class StreamCatchUp {
  private static final String TOPIC = "hits";
  private static final String STREAM = "stream";
  private static final int PARTITIONS = 8;

  private static final int DAYS = 4;

  private StreamCatchUp() {}

  /** What else is timed while the topic is there. */
  private interface OnTopic {
    void run(KafkaServer kafka, Path header) throws IOException, InterruptedException;
  }

  static void run(Bench bench) throws IOException, InterruptedException {
    int hits = bench.flags().count("hits", 5_000_000);
    int days = bench.flags().count("days", DAYS);
    Map<String, Double> jobs = new LinkedHashMap<>();
    Times times =
        measure(
            bench,
            hits,
            days,
            (kafka, header) -> {
              jobs.put(
                  "a consumer that only parses, on one thread",
                  Bench.seconds(
                      plainConsumer(),
                      kafka.servers(),
                      TOPIC,
                      header.toString(),
                      Integer.toString(hits)));
              jobs.put(
                  "stream on Flink, with `--compact=false`",
                  catchUp(
                      bench, kafka, header, bench.emptyFolder("unmerged"), /* merges= */ false));
            });
    jobs.put("batch on Flink, from gzipped files", times.baseline());
    jobs.put("stream on Flink", times.footfall());
    MarkdownTable table =
        bench.table(
            "%s hits of 30 columns over %d days, in %d partitions."
                .formatted(MarkdownTable.format(hits), days, PARTITIONS),
            "job",
            "seconds",
            "events a second a core",
            "times the batch's time");
    jobs.forEach(
        (job, seconds) ->
            table.row(
                job,
                seconds,
                Math.round(hits / seconds / Bench.CORES),
                seconds / times.baseline()));
    bench.conclude(
        "The stream and the batch gave the same events, sessions, conversions, attribution and daily totals.");
  }

  static Times besideBatch(Bench bench, int hits) throws IOException, InterruptedException {
    return measure(bench, hits, DAYS, (kafka, header) -> {});
  }

  private static Times measure(Bench bench, int hits, int days, OnTopic also)
      throws IOException, InterruptedException {
    Path folder = bench.emptyFolder("catching-up");
    Path header = AdobeFeed.create().writeHeader(folder.resolve("column_headers.tsv"));
    Path batch = folder.resolve("batch");
    Path stream = folder.resolve(STREAM);
    double batchSeconds =
        Bench.fromEmpty(1, flink(bench), bench.feeds().history(hits, days), batch);
    double seconds;
    try (KafkaServer kafka = KafkaServer.start(folder.resolve("kafka"))) {
      try (TopicWriter writer = kafka.topic(TOPIC, PARTITIONS)) {
        writer.send(Traffic.adobe().withHits(hits).withDays(days), AdobeFeed.create()::line);
      }
      also.run(kafka, header);
      seconds = catchUp(bench, kafka, header, folder, /* merges= */ true);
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
    return new Times(seconds, batchSeconds);
  }

  private static double catchUp(
      Bench bench, KafkaServer kafka, Path header, Path folder, boolean merges)
      throws IOException, InterruptedException {
    return Bench.seconds(
        flink(bench),
        "--input=" + kafka.address(TOPIC),
        "--header=" + header,
        "--output=" + folder.resolve(STREAM),
        "--checkpointDir=" + folder.resolve("checkpoints"),
        "--compact=" + merges,
        "--stopAtEnd");
  }

  private static Launcher flink(Bench bench) throws IOException, InterruptedException {
    return Bench.withHeap(bench.analyze("flink"), "4g");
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
