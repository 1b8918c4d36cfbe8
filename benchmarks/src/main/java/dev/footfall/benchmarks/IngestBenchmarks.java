package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.traffic.XdmTraffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/**
 * The benchmarks of ingest. Each takes {@code --hits} for its messages, and {@code --input} for
 * Adobe's schemas.
 */
final class IngestBenchmarks {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "ingest",
              "1, 50 and 1,000 tables from Kafka, in a 2 GB heap",
              IngestBenchmarks::tables),
          new Benchmark(
              "ingest-files", "JSON to Parquet by dataset, beside DuckDB", IngestBenchmarks::files),
          new Benchmark(
              "ingest-skew",
              "writers' loads and files' sizes with 90% in one table",
              IngestBenchmarks::skew));

  private static final int DEFAULT_MESSAGES = 1_000_000;
  private static final int FEW = 100;

  private IngestBenchmarks() {}

  private static void tables(Bench bench) throws IOException, InterruptedException {
    int messages = bench.flags().count("hits", DEFAULT_MESSAGES);
    try (KafkaServer kafka = KafkaServer.start(bench.scratch("kafka"))) {
      IngestLoad few = new IngestLoad(bench, new XdmTraffic(1, 1, 0), FEW);
      String topic = few.toTopic(kafka);
      few.ingestTopic(topic); // Builds whatever the launcher lacks.
      double startUp = few.ingestTopic(topic);
      MarkdownTable table =
          bench.table(
              "%s messages in 8 partitions, on Flink with checkpoints. Start-up, a run of %d messages, is %s seconds."
                  .formatted(MarkdownTable.format(messages), FEW, MarkdownTable.format(startUp)),
              "tables",
              "seconds",
              "messages a second a core",
              "the same, less start-up",
              "share of the one-table rate, less start-up",
              "files");
      double oneTable = 0;
      for (XdmTraffic traffic :
          List.of(new XdmTraffic(1, 1, 0), new XdmTraffic(5, 10, 0), new XdmTraffic(100, 10, 0))) {
        IngestLoad load = new IngestLoad(bench, traffic, messages);
        double seconds = load.ingestTopic(load.toTopic(kafka));
        double rate = (messages - FEW) / (seconds - startUp) / Bench.CORES;
        oneTable = oneTable == 0 ? rate : oneTable;
        table.row(
            traffic.tenants() * traffic.datasets(),
            seconds,
            Math.round(messages / seconds / Bench.CORES),
            Math.round(rate),
            rate / oneTable,
            load.totals().path("files").asLong());
      }
    }
  }

  private static void files(Bench bench) throws IOException, InterruptedException {
    int messages = bench.flags().count("hits", DEFAULT_MESSAGES);

    IngestLoad load = new IngestLoad(bench, new XdmTraffic(5, 10, 0), messages);
    Path file = load.toFile();
    MarkdownTable table =
        bench.table(
            "%s messages of 50 tables, in one file of %s MB."
                .formatted(
                    MarkdownTable.format(messages),
                    MarkdownTable.format(Files.size(file) / 1_000_000)),
            "job",
            "seconds",
            "messages a second a core",
            "times DuckDB's time");
    double rival = duckDbSeconds(bench, file, messages);
    table.row("DuckDB", rival, Math.round(messages / rival / Bench.CORES), 1.0);
    for (String runner : bench.flags().runners("direct")) {
      double seconds = ingestSeconds(bench, load, file, runner.replace("default", "direct"));
      table.row(
          "ingest on " + runner,
          seconds,
          Math.round(messages / seconds / Bench.CORES),
          seconds / rival);
    }
  }

  static Times besideDuckDb(Bench bench, int messages) throws IOException, InterruptedException {
    IngestLoad load = new IngestLoad(bench, new XdmTraffic(5, 10, 0), messages);
    Path file = load.toFile();
    double rival = duckDbSeconds(bench, file, messages);
    return new Times(ingestSeconds(bench, load, file, "direct"), rival);
  }

  private static double ingestSeconds(Bench bench, IngestLoad load, Path file, String runner)
      throws IOException, InterruptedException {
    bench.warmUp(Launcher.footfall().withArguments(List.of("ingest", "--runner=" + runner)));
    return load.ingest("--input=" + file, "--runner=" + runner);
  }

  private static double duckDbSeconds(Bench bench, Path file, int messages)
      throws IOException, InterruptedException {
    Path output = bench.scratch("duckdb");
    Launcher duckDb =
        Launcher.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            DuckDbIngest.class.getName());
    double seconds = Bench.median(1, duckDb, output, file.toString(), output.toString());
    IngestLoad.expectRows(output, messages);
    return seconds;
  }

  private static void skew(Bench bench) throws IOException, InterruptedException {
    int messages = bench.flags().count("hits", DEFAULT_MESSAGES);
    // Several full files for each writer.
    long target = Math.max(256 << 10, messages * 6L);
    IngestLoad load = new IngestLoad(bench, new XdmTraffic(5, 10, 0.9), messages);
    try (KafkaServer kafka = KafkaServer.start(bench.scratch("kafka"))) {
      load.ingestTopic(load.toTopic(kafka), "--targetFileSize=" + target, "--flushInterval=1h");
    }
    LongSummaryStatistics writers =
        IntStream.range(0, 8)
            .mapToLong(writer -> load.totals().path("writer:" + writer).asLong())
            .summaryStatistics();
    List<Long> sizes =
        load.lake(0).files(XdmTraffic.dataset(0)).stream()
            .map(file -> file.toFile().length())
            .sorted()
            .toList();
    // Each writer's last file holds what is left.
    DoubleSummaryStatistics full =
        sizes.stream()
            .skip(writers.getCount())
            .mapToDouble(size -> (double) size / target)
            .summaryStatistics();
    new MarkdownTable(
            "%s messages of 50 tables, 90%% in one, from Kafka to 8 writers in one flush, with a target of %s bytes."
                .formatted(MarkdownTable.format(messages), MarkdownTable.format(target)),
            "busiest writer's rows, over the mean",
            "the busy table's full files",
            "smallest, over the target",
            "largest, over the target",
            "files of the other 49")
        .row(
            writers.getMax() / writers.getAverage(),
            full.getCount(),
            full.getMin(),
            full.getMax(),
            load.totals().path("files").asLong() - sizes.size());
  }
}
