package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code analyze} on one plain table in each format, beside DuckDB. */
final class TableSpeed {
  private TableSpeed() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int rows = bench.flags().count("hits", 20_000_000);
    MarkdownTable table =
        bench.table(
            "One file of %s rows, three tables, a 2 GB heap.".formatted(MarkdownTable.format(rows)),
            "format",
            "runner",
            "DuckDB, seconds",
            "Footfall, seconds",
            "times as fast as DuckDB");
    for (PlainTable format : PlainTable.values()) {
      Path file = format.generate(bench, rows);
      double rival = duckDbSeconds(bench, format, file);
      // The runners differ in their shuffle, and not in their reading.
      for (String runner :
          format == PlainTable.CSV ? bench.flags().runners("default") : List.of("default")) {
        double seconds = footfallSeconds(bench, runner, file);
        table.row(format.label(), runner, rival, seconds, rival / seconds);
      }
    }
    bench.conclude("Footfall and DuckDB gave the same sessions, conversions and attribution.");
  }

  static double duckDbSeconds(Bench bench, PlainTable format, Path file)
      throws IOException, InterruptedException {
    Path output = bench.scratch("duckdb");
    Folders.delete(output);
    Files.createDirectories(output);
    return Bench.seconds(
        DuckDbSql.launcher(),
        DuckDbJob.script("plain-table.sql", Map.of("rows", format.readerOf(file)), output));
  }

  /** Also checks the results against those that {@link #duckDbSeconds} left. */
  static double footfallSeconds(Bench bench, String runner, Path file)
      throws IOException, InterruptedException {
    Path output = bench.scratch("footfall");
    Launcher analyze =
        Bench.withHeap(bench.analyze(runner), "2g")
            .withArguments(List.of("--tables=" + String.join(",", DuckDbJob.TABLES)));
    double seconds = Bench.fromEmpty(bench.flags().count("runs", 1), analyze, file, output);
    SameResults.check(output, bench.scratch("duckdb"));
    return seconds;
  }
}
