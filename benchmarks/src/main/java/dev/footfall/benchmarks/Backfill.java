package dev.footfall.benchmarks;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;

/** One run over hundreds of days in a small heap, and the files it leaves for each. */
final class Backfill {
  private Backfill() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int hits = bench.flags().count("hits", 4_000_000);
    int days = bench.flags().count("days", 400);
    Path output = bench.scratch("output");
    Launcher analyze = Bench.withHeap(bench.analyze("default"), "1g");
    double seconds = Bench.fromEmpty(1, analyze, bench.feeds().history(hits, days), output);
    Bench.expectAllRead(output, hits);
    MarkdownTable table =
        bench.table(
            "%s hits of %d days in a 1 GB heap took %s seconds."
                .formatted(MarkdownTable.format(hits), days, MarkdownTable.format(seconds)),
            "table",
            "days",
            "files a day",
            "most files in a day");
    OutputFolder folder = OutputFolder.of(output);
    for (String name : folder.tables()) {
      LongSummaryStatistics files =
          folder.files(name).stream()
              .collect(groupingBy(Path::getParent, counting()))
              .values()
              .stream()
              .mapToLong(Long::longValue)
              .summaryStatistics();
      table.row(name, files.getCount(), files.getAverage(), files.getMax());
    }
  }
}
