package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.SplittableRandom;

/**
 * Whether conversion tracking slows a daily run down as its 30-day window fills. There are 50
 * impressions to each site event and ten rows to a visitor, and half of each day's visitors are
 * new.
 */
final class AdDays {
  private static final int EARLY_DAY = 3;
  private static final int IMPRESSIONS_TO_A_SITE_EVENT = 50;
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  private final Bench bench;
  private final Launcher analyze;
  private final int rows;

  private AdDays(Bench bench) throws IOException, InterruptedException {
    this.bench = bench;
    this.analyze = bench.analyze("default");
    this.rows = bench.flags().count("hits", 1_000_000);
  }

  static void run(Bench bench) throws IOException, InterruptedException {
    new AdDays(bench).compare(Math.max(2 * EARLY_DAY, bench.flags().count("days", 35)));
  }

  private void compare(int days) throws IOException, InterruptedException {
    Path young = bench.scratch("young");
    Path old = bench.scratch("old");
    read(young, 1, EARLY_DAY - 1);
    read(old, 1, days - 1);
    double early = read(young, EARLY_DAY, EARLY_DAY);
    double last = read(old, days, days);
    Bench.expectAllRead(old, (long) rows * days);
    MarkdownTable table =
        bench.table(
            "Days of %s ad and site rows.".formatted(MarkdownTable.format(rows)),
            "day",
            "seconds",
            "state, MB",
            "times day 3");
    table.row(EARLY_DAY, early, Folders.latestState(young), 1.0);
    table.row(days, last, Folders.latestState(old), last / early);
  }

  private double read(Path output, int firstDay, int lastDay)
      throws IOException, InterruptedException {
    Path logs = Files.createDirectories(bench.scratch("logs"));
    for (int day = firstDay; day <= lastDay; day++) {
      write(logs.resolve(day + ".csv"), day);
    }
    double seconds = Bench.seconds(analyze, "--input=" + logs, "--output=" + output);
    Folders.delete(logs);
    return seconds;
  }

  private void write(Path file, int day) throws IOException {
    SplittableRandom random = new SplittableRandom(day);
    long newInADay = Math.max(1, rows / 20);
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      out.write("visitor_id,event_time,kind,campaign,product_id,cost,revenue\n");
      for (int row = 0; row < rows; row++) {
        long visitor = day * newInADay + random.nextLong(2 * newInADay);
        long second = START.getEpochSecond() + day * 86_400L + row * 86_400L / rows;
        String product = ",p" + random.nextInt(2_000);
        String rest;
        if (random.nextInt(IMPRESSIONS_TO_A_SITE_EVENT + 1) > 0) {
          rest =
              (random.nextInt(500) == 0 ? "click" : "impression")
                  + ",c"
                  + random.nextInt(50)
                  + product
                  + ",0.0012,";
        } else {
          rest =
              random.nextInt(20) == 0
                  ? "conversion," + product + ",,25"
                  : "product_view," + product + ",,";
        }
        out.write("v" + visitor + "," + second + "," + rest + "\n");
      }
    }
  }
}
