package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.traffic.SnowplowLines;
import dev.footfall.testing.internal.traffic.VendorTraffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * {@code analyze} on one file of a vendor's events, beside DuckDB making sessions and conversions
 * of it.
 */
enum VendorSpeed {
  GA4("ga4.parquet"),
  SEGMENT("segment.jsonl"),
  SNOWPLOW("snowplow.tsv");

  private static final long SEED = 7;

  private final String fileName;

  VendorSpeed(String fileName) {
    this.fileName = fileName;
  }

  static void ga4(Bench bench) throws IOException, InterruptedException {
    int events = bench.flags().count("hits", 5_000_000);
    Times times = GA4.measure(bench, events);
    bench
        .table(
            "About %s GA4 events in one Parquet file, two tables, a 2 GB heap."
                .formatted(MarkdownTable.format(events)),
            "DuckDB, seconds",
            "Footfall, seconds",
            "times as fast as DuckDB")
        .row(times.baseline(), times.footfall(), 1 / times.ratio());
  }

  Times measure(Bench bench, int events) throws IOException, InterruptedException {
    Path file = generate(bench, events);
    Path theirs = bench.emptyFolder("duckdb");
    String vendor = name().toLowerCase(Locale.ROOT);
    Map<String, String> blanks =
        Map.of("file", this == SNOWPLOW ? SnowplowLines.table(file) : DuckDbJob.quote(file));
    double rival =
        Bench.seconds(
            DuckDbSql.launcher(),
            "SET TimeZone = 'UTC'; SET preserve_insertion_order = false",
            DuckDbJob.script(vendor + "-hits.sql", blanks, theirs),
            DuckDbJob.script("two-tables.sql", Map.of(), theirs));
    Path ours = bench.scratch("footfall");
    Launcher analyze =
        Bench.withHeap(bench.analyze("default"), "2g")
            .withArguments(List.of("--tables=sessions,conversions"));
    double seconds = Bench.fromEmpty(bench.flags().count("runs", 1), analyze, file, ours);
    SameResults.check(
        ours,
        theirs,
        "sessions",
        "date, visitor_id, start_time, end_time, events, page_views, entry_page, exit_page, orders, revenue");
    SameResults.check(
        ours, theirs, "conversions", "date, visitor_id, event_time, order_id, revenue, is_refund");
    return new Times(seconds, rival);
  }

  /** The file, which is kept for the next time. */
  private Path generate(Bench bench, int events) throws IOException {
    Path file = bench.feeds().resolve(events + "-" + fileName);
    if (!Files.exists(file)) {
      System.err.println("Generating " + file);
      Path unfinished = bench.scratch("unfinished");
      if (this == GA4) {
        // GA4 adds an event to each visit, which has five of its own.
        new VendorTraffic(SEED, events * 5L / 6).writeGa4Parquet(unfinished);
      } else {
        new VendorTraffic(SEED, events).write(VendorTraffic.Vendor.valueOf(name()), unfinished);
      }
      Files.move(unfinished, file);
    }
    return file;
  }
}
