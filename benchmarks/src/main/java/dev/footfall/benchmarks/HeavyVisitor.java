package dev.footfall.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Whether each runner survives a visitor whose hits do not fit in the heap. */
final class HeavyVisitor {
  private HeavyVisitor() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int hits = bench.flags().count("hits", 5_000_000);
    Path feed = bench.feeds().oneVisitor(hits);
    Path output = bench.scratch("output");
    MarkdownTable table =
        bench.table(
            "One visitor with " + MarkdownTable.format(hits) + " hits, all tables, a 1 GB heap.",
            "runner",
            "seconds",
            "sessions");
    List<String> failures = new ArrayList<>();
    for (String runner : bench.flags().runners("default,flink,spark")) {
      try {
        Launcher analyze = Bench.withHeap(bench.analyze(runner), "1g");
        double seconds = Bench.fromEmpty(1, analyze, feed, output);
        Bench.expectAllRead(output, hits);
        Object sessions = OutputFolder.of(output).value("SELECT count(*) FROM sessions");
        table.row(runner, seconds, requireNonNull(sessions));
      } catch (BenchmarkFailure failure) {
        table.row(runner, "failed", "");
        failures.add(runner + ": " + failure.getMessage());
      }
    }
    if (!failures.isEmpty()) {
      throw new BenchmarkFailure(String.join("\n", failures));
    }
  }
}
