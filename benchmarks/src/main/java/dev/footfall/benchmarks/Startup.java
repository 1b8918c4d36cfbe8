package dev.footfall.benchmarks;

import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The time from command to summary on a small real delivery. */
final class Startup {
  private Startup() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    Path real = Path.of(System.getProperty("footfall.root", "."), "../shared/data/adobe/zwitch");
    Path delivery = bench.flags().path("input", real);
    if (!Files.exists(delivery)) {
      throw new BenchmarkFailure(delivery + " is absent. Name a small delivery with --input.");
    }
    int runs = bench.flags().count("runs", 5);
    Path output = bench.scratch("output");
    MarkdownTable table =
        bench.table(
            "The delivery " + delivery.getFileName() + ", the median of " + runs + " runs.",
            "runner",
            "hits",
            "seconds");
    for (String runner : bench.flags().runners("default,direct,flink,spark")) {
      double seconds = Bench.fromEmpty(runs, bench.analyze(runner), delivery, output);
      table.row(runner, OutputFolder.of(output).counts().getOrDefault("read", 0L), seconds);
    }
  }
}
