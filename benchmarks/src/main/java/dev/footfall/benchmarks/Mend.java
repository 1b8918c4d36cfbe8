package dev.footfall.benchmarks;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** What a late row adds to a day, and what a rebuild saves by reading no feed. */
final class Mend {
  private static final int DAYS = 7;
  private static final int DAYS_LATE = 3;

  private Mend() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    Launcher analyze = bench.analyze("default");
    int hits = bench.flags().count("hits", 1_000_000);
    List<String> feeds = new ArrayList<>();
    for (int day = 1; day <= DAYS; day++) {
      feeds.add("--input=" + bench.feeds().day(hits, DAYS, day, true));
    }
    Path timely = bench.scratch("timely");
    Path mended = bench.scratch("mended");
    for (String feed : feeds.subList(0, DAYS - 1)) {
      Bench.seconds(analyze, feed, "--output=" + timely);
    }
    Folders.copy(timely, mended);
    String lastDay = feeds.get(DAYS - 1);
    String lateHit = "--input=" + lateHit(bench.scratch("late"));

    MarkdownTable table =
        bench.table(
            "%d days of %s full-width hits.".formatted(DAYS, MarkdownTable.format(hits)),
            "run",
            "seconds");
    double plain = Bench.seconds(analyze, lastDay, "--output=" + timely);
    table.row("the last day", plain);
    double late = Bench.seconds(analyze, lastDay, lateHit, "--output=" + mended);
    table.row("the same, with a hit three days late", late);
    if (OutputFolder.of(mended).query("SELECT 1 FROM events WHERE visitor_id = '1:1'").isEmpty()) {
      throw new BenchmarkFailure("The late hit was not taken in");
    }
    Path fresh = bench.scratch("fresh");
    double fromFeeds =
        Bench.seconds(analyze.withArguments(feeds), "--lookback=7d", "--output=" + fresh);
    Bench.expectAllRead(fresh, (long) hits * DAYS);
    table.row("another lookback, from the feeds", fromFeeds);
    double fromEvents = Bench.seconds(analyze, "--rebuild", "--lookback=7d", "--output=" + timely);
    table.row("the same, from the folder's events", fromEvents);
    bench.conclude(
        "The late hit made the day take %s times as long. The folder's events took %s of the feeds' time."
            .formatted(
                MarkdownTable.format(late / plain), MarkdownTable.format(fromEvents / fromFeeds)));
  }

  private static Path lateHit(Path folder) throws IOException {
    Row first = Traffic.adobe().withDays(DAYS).day(DAYS - 1 - DAYS_LATE).iterator().next();
    Row hit =
        Row.hit("1:1", first.time().plus(Duration.ofHours(12))).inSuiteZone(Traffic.SUITE_ZONE);
    LocalDateTime unusedPeriod =
        hit.localTime(ZoneOffset.UTC).toLocalDate().plusDays(DAYS).atStartOfDay();
    AdobeFeed.create()
        .wide()
        .writeDelivery(Files.createDirectories(folder), unusedPeriod, List.of(hit));
    return folder;
  }
}
