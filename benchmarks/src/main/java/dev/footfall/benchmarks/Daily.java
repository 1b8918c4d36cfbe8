package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Whether a daily run slows down, and its state keeps growing, as the lookback fills. The two timed
 * days run back to back. The days before them are narrow, which leaves the same state sooner.
 */
final class Daily {
  private static final int EARLY_DAY = 3;

  private final Bench bench;
  private final Launcher analyze;
  private final int hits;
  private final int days;

  private Daily(Bench bench, int hits, int days) throws IOException, InterruptedException {
    this.bench = bench;
    this.analyze = bench.analyze("default");
    this.hits = hits;
    this.days = days;
  }

  static void run(Bench bench) throws IOException, InterruptedException {
    int days = Math.max(2 * EARLY_DAY, bench.flags().count("days", 35));
    new Daily(bench, bench.flags().count("hits", 1_000_000), days).compare();
  }

  /** A day of narrow hits after three others, beside the same day with no history. */
  static Times besideAFirstDay(Bench bench, int hits) throws IOException, InterruptedException {
    Daily daily = new Daily(bench, hits, EARLY_DAY + 1);
    Path day = bench.feeds().day(hits, daily.days, daily.days, false);
    double alone = Bench.fromEmpty(1, daily.analyze, day, bench.scratch("young"));
    Path old = bench.emptyFolder("old");
    daily.backfill(old, 1, EARLY_DAY);
    double next = Bench.seconds(daily.analyze, "--input=" + day, "--output=" + old);
    Bench.expectAllRead(old, (long) hits * daily.days);
    return new Times(next, alone);
  }

  private void compare() throws IOException, InterruptedException {
    Path young = bench.scratch("young");
    Path old = bench.scratch("old");
    Path earlyDay = bench.feeds().day(hits, days, EARLY_DAY, true);
    Path lastDay = bench.feeds().day(hits, days, days, true);
    MarkdownTable table =
        bench.table(
            "Days of %s hits, with a 30-day lookback.".formatted(MarkdownTable.format(hits)),
            "day",
            "seconds",
            "state, MB");
    backfill(young, 1, EARLY_DAY - 1);
    backfill(old, 1, days - 3);
    table.row(days - 3, "", Folders.latestState(old));
    backfill(old, days - 2, days - 1);
    table.row(days - 1, "", Folders.latestState(old));

    double early = Bench.seconds(analyze, "--input=" + earlyDay, "--output=" + young);
    double last = Bench.seconds(analyze, "--input=" + lastDay, "--output=" + old);
    Bench.expectAllRead(old, (long) hits * days);
    table.row(days, last, Folders.latestState(old));
    table.row(EARLY_DAY, early, Folders.latestState(young));
    bench.conclude(
        "Day %d took %s times as long as day %d."
            .formatted(days, MarkdownTable.format(last / early), EARLY_DAY));
  }

  private void backfill(Path output, int firstDay, int lastDay)
      throws IOException, InterruptedException {
    List<String> inputs = new ArrayList<>();
    for (int day = firstDay; day <= lastDay; day++) {
      inputs.add("--input=" + bench.feeds().day(hits, days, day, false));
    }
    Bench.seconds(analyze.withArguments(inputs), "--output=" + output);
  }
}
