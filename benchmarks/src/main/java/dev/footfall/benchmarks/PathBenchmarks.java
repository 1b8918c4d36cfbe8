package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** The benchmark of paths. */
final class PathBenchmarks {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "paths",
              "Markov credit on a million paths, beside reading them",
              PathBenchmarks::run));

  private PathBenchmarks() {}

  private static void run(Bench bench) throws IOException, InterruptedException {
    int paths = bench.flags().count("hits", 1_000_000);
    int runs = bench.flags().count("runs", 3);
    Launcher footfall =
        Launcher.footfall().withArguments(List.of("paths", "--models=markov,shapley"));
    Bench.seconds(footfall, "--help");
    MarkdownTable table =
        bench.table(
            MarkdownTable.format(paths) + " distinct paths of 1 to 12 touches.",
            "order",
            "channels",
            "paths, seconds",
            "DuckDB's read, seconds",
            "ratio");
    Path none = bench.scratch("none");
    for (int[] test : new int[][] {{1, 200}, {3, 30}}) {
      Path file = bench.scratch("paths.csv");
      long conversions = write(file, paths, test[1]);
      String[] flags = {"--input=" + file, "--order=" + test[0]};
      checkSum(footfall.run(flags).stdout(), conversions);
      double floor =
          Bench.median(
              runs,
              DuckDbSql.launcher(),
              none,
              "SELECT max(COLUMNS(*)) FROM read_csv(" + DuckDbJob.quote(file) + ")");
      double ours = Bench.median(runs, footfall, none, flags);
      table.row(test[0], test[1], ours, floor, ours / floor);
    }
  }

  /** Every channel is as likely as any other, which gives a chain the most moves. */
  private static long write(Path file, int paths, int channels) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    Set<String> written = new HashSet<>();
    long total = 0;
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("path,total_conversions,total_conversion_value,total_null\n");
      while (written.size() < paths) {
        String path =
            random
                .ints(random.nextInt(1, 13), 0, channels)
                .mapToObj(channel -> "ch" + channel)
                .collect(Collectors.joining(" > "));
        if (written.add(path)) {
          int conversions = random.nextInt(3);
          total += conversions;
          out.write(
              path
                  + ","
                  + conversions
                  + ","
                  + BigDecimal.valueOf(conversions * random.nextLong(10_000), 2)
                  + ","
                  + random.nextInt(1, 10)
                  + "\n");
        }
      }
    }
    return total;
  }

  private static void checkSum(String csv, long conversions) {
    double credit =
        csv.lines()
            .filter(line -> line.startsWith("markov,"))
            .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[2]))
            .sum();
    if (Math.abs(credit - conversions) > 1e-4) {
      throw new BenchmarkFailure("Markov credit adds up to " + credit + ", and not " + conversions);
    }
  }
}
