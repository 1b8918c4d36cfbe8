package dev.footfall.benchmarks;

import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.StreamSupport;

/** The size of a year's report on two accounts, and how soon a server gives a range of it. */
final class ReportSpeed {
  private static final int DAYS = 365;
  private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
  private static final int WARM_UPS = 5;

  private ReportSpeed() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int hits = bench.flags().count("hits", 2_000_000);
    Path input = Files.createDirectories(bench.scratch("input"));
    for (int account = 1; account <= 2; account++) {
      TableFile.csv().write(input.resolve(account + ".csv"), year(account, hits / 2));
    }
    Path tables = bench.scratch("tables");
    Path page = bench.scratch("report.html");
    Bench.seconds(Launcher.footfall(), "analyze", "--input=" + input, "--output=" + tables);
    Bench.seconds(Launcher.footfall(), "report", "--help"); // Builds the jar.
    double writing =
        Bench.seconds(Launcher.footfall(), "report", "--input=" + tables, "--output=" + page);

    MarkdownTable table =
        bench.table(
            MarkdownTable.format(hits) + " rows of two accounts.", "what", "measured", "target");
    table.row("the file, MB", Files.size(page) / 1e6, 5);
    table.row("writing it, s", writing, "");
    serve(tables, bench.flags().count("runs", 40), table);
  }

  private static Iterable<Row> year(int account, int hits) {
    Traffic traffic =
        Traffic.table().withSeed(account).withHits(hits).withDays(DAYS).withFirstDay(FIRST_DAY);
    return () ->
        StreamSupport.stream(traffic.spliterator(), false)
            .map(row -> row.with("account", "shop" + account))
            .iterator();
  }

  private static void serve(Path tables, int runs, MarkdownTable table)
      throws IOException, InterruptedException {
    try (Launcher.Running server =
        Launcher.footfall().start("serve", "--input=" + tables, "--httpPort=0")) {
      Await.until("the server was up", server, () -> server.stdout().endsWith("\n"));
      String address = server.stdout().replace("Serving at ", "").strip();
      table.row("a server's first page, s", seconds(address + "/"), "");
      Random random = new Random(1);
      double[] times = new double[WARM_UPS + runs];
      for (int run = 0; run < times.length; run++) {
        int[] ends = random.ints(2, 0, DAYS).sorted().toArray();
        times[run] =
            seconds(
                "%s/report.json?from=%s&to=%s"
                    .formatted(address, FIRST_DAY.plusDays(ends[0]), FIRST_DAY.plusDays(ends[1])));
      }
      double[] warm = Arrays.stream(times).skip(WARM_UPS).sorted().toArray();
      table.row("the median of " + runs + " random ranges, s", warm[runs / 2], 1);
      table.row("the slowest of them, s", warm[runs - 1], 1);
    }
  }

  /** Any status but success fails. */
  private static double seconds(String address) throws IOException {
    long start = System.nanoTime();
    try (InputStream body = URI.create(address).toURL().openStream()) {
      body.readAllBytes();
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
