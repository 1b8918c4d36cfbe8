package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;

/** What ten times the rows cost in a fixed heap. */
final class Scale {
  private Scale() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int large = bench.flags().count("hits", 5_000_000);
    int small = Math.max(1, large / 10);
    Launcher analyze = Bench.withHeap(bench.analyze("default"), "2g");
    double smallTime = time(bench, analyze, small);
    double largeTime = time(bench, analyze, large);
    MarkdownTable table =
        bench.table("Full-width hits, all tables, a 2 GB heap.", "hits", "seconds", "ratio");
    table.row(small, smallTime, 1.0);
    table.row(large, largeTime, largeTime / smallTime);
  }

  private static double time(Bench bench, Launcher analyze, int hits)
      throws IOException, InterruptedException {
    Path output = bench.scratch("output");
    int runs = bench.flags().count("runs", 1);
    double seconds = Bench.fromEmpty(runs, analyze, bench.feeds().wide(hits), output);
    Bench.expectAllRead(output, hits);
    return seconds;
  }
}
