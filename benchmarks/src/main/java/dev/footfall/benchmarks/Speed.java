package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code analyze} beside DuckDB, and beside gunzip as the floor. */
final class Speed {
  private static final String GUNZIP =
      "printf '%s\\0' \"$0\"/*.tsv.gz | xargs -0 -n 1 -P \"$1\" gzip -dc >/dev/null";

  private Speed() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int hits = bench.flags().count("hits", 5_000_000);
    int runs = bench.flags().count("runs", 1);
    Path feed = bench.feeds().wide(hits);
    Path theirs = bench.scratch("duckdb");
    Path ours = bench.scratch("footfall");
    MarkdownTable table =
        bench.table(
            "%s full-width hits, %s MB gzipped."
                .formatted(
                    MarkdownTable.format(hits),
                    MarkdownTable.format(Math.round(Folders.megabytes(feed)))),
            "job",
            "seconds",
            "times as fast as DuckDB",
            "times the time of gunzip");

    // This comes first, so that the others find the feed in the page cache.
    Launcher gunzip = Launcher.of("sh", "-c", GUNZIP, feed.toString(), "" + Bench.CORES);
    double floor = Bench.median(runs, gunzip, ours);
    double rival = Bench.median(runs, duckDb(), theirs, feed.toString(), theirs.toString());
    table.row("gunzip alone", floor, rival / floor, 1.0);
    table.row("DuckDB, three tables", rival, 1.0, rival / floor);

    Launcher analyze = bench.analyze("default");
    String threeTables = "--tables=" + String.join(",", DuckDbJob.TABLES);
    double three = Bench.fromEmpty(runs, analyze.withArguments(List.of(threeTables)), feed, ours);
    SameResults.check(ours, theirs);
    table.row("Footfall, three tables", three, rival / three, three / floor);
    double all = Bench.fromEmpty(runs, analyze, feed, ours);
    SameResults.check(ours, theirs);
    table.row("Footfall, all tables", all, rival / all, all / floor);
    bench.conclude("Footfall and DuckDB gave the same sessions, conversions and attribution.");
  }

  static Times threeTables(Bench bench, int hits) throws IOException, InterruptedException {
    Path feed = bench.feeds().wide(hits);
    Path theirs = bench.scratch("duckdb");
    double rival = Bench.median(1, duckDb(), theirs, feed.toString(), theirs.toString());
    return new Times(TableSpeed.footfallSeconds(bench, "default", feed), rival);
  }

  private static Launcher duckDb() {
    return Launcher.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        System.getProperty("java.class.path"),
        DuckDbJob.class.getName());
  }
}
