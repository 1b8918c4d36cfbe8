package dev.footfall.benchmarks;

import dev.footfall.testing.Launcher;
import java.io.IOException;
import java.nio.file.Path;

/** Whether a daily run slows down, and its state keeps growing, as the lookback fills. */
final class Daily {
  private static final int EARLY_DAY = 3;

  private Daily() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int hits = bench.flags().count("hits", 1_000_000);
    int days = bench.flags().count("days", 35);
    Launcher analyze = bench.analyze("default");
    Path output = bench.scratch("output");
    MarkdownTable table =
        bench.table(
            "A run for each day of %s full-width hits, with a 30-day lookback."
                .formatted(MarkdownTable.format(hits)),
            "day",
            "seconds",
            "all kept states, MB");
    double[] seconds = new double[days];
    for (int day = 0; day < days; day++) {
      Path delivery = bench.feeds().wideDay(hits, days, day);
      seconds[day] =
          Bench.seconds(analyze, "--input=" + delivery, "--output=" + output, "--lookback=30d");
      table.row(day + 1, seconds[day], Folders.megabytes(output.resolve("_state")));
    }
    Bench.expectAllRead(output, (long) hits * days);
    int early = Math.min(EARLY_DAY, days);
    bench.conclude(
        "Day %d took %s times as long as day %d."
            .formatted(days, MarkdownTable.format(seconds[days - 1] / seconds[early - 1]), early));
  }
}
