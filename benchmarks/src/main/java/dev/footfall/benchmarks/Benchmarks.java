package dev.footfall.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The entry point behind {@code bin/benchmark}. Results go to standard output, as Markdown. */
public final class Benchmarks {
  private static final List<Benchmark> ANALYZE =
      List.of(
          new Benchmark(
              "all", "every command on a small and a large input, in one table", Everything::run),
          new Benchmark("ga4", "5 million GA4 events in Parquet, beside DuckDB", VendorSpeed::ga4),
          new Benchmark("speed", "5 million wide hits, beside DuckDB and gunzip", Speed::run),
          new Benchmark(
              "tables", "20 million plain rows in each format, beside DuckDB", TableSpeed::run),
          new Benchmark("scale", "500,000 and 5 million hits in a 2 GB heap", Scale::run),
          new Benchmark(
              "heavy-visitor", "one visitor's 5 million hits in a 1 GB heap", HeavyVisitor::run),
          new Benchmark("startup", "a small real delivery on each runner", Startup::run),
          new Benchmark("daily", "day 35 beside day 3, of 1 million wide hits", Daily::run),
          new Benchmark("mend", "a row three days late, and a rebuild with no feed", Mend::run),
          new Benchmark("backfill", "400 days in one run in a 1 GB heap", Backfill::run),
          new Benchmark("s3", "a local S3 server beside the disk", S3Reading::run),
          new Benchmark(
              "stream", "catching up on 5 million hits, beside batch", StreamCatchUp::run));

  private static final List<Benchmark> ALL =
      Stream.of(
              ANALYZE,
              AnalyzeBenchmarks.ALL,
              SnowplowBenchmarks.ALL,
              ServingBenchmarks.ALL,
              ProductBenchmarks.ALL,
              PathBenchmarks.ALL,
              GrowthBenchmarks.ALL,
              FunnelBenchmarks.ALL,
              IngestBenchmarks.ALL)
          .flatMap(List::stream)
          .toList();

  private Benchmarks() {}

  /** Exits with 1 if a measured process fails or is wrong, and with 2 for wrong arguments. */
  public static void main(String[] args) throws IOException, InterruptedException {
    System.exit(run(List.of(args)));
  }

  private static int run(List<String> arguments) throws IOException, InterruptedException {
    Optional<Benchmark> chosen =
        ALL.stream().filter(benchmark -> arguments.indexOf(benchmark.name()) == 0).findFirst();
    if (chosen.isEmpty()) {
      System.err.println("Usage: bin/benchmark NAME [--flag=value ...]\n");
      ALL.forEach(one -> System.err.printf("  %-16s %s%n", one.name(), one.summary()));
      System.err.print("\n" + Flags.HELP);
      return 2;
    }
    Flags flags;
    try {
      flags = new Flags(arguments.subList(1, arguments.size()));
    } catch (IllegalArgumentException e) {
      System.err.print(e.getMessage() + "\n" + Flags.HELP);
      return 2;
    }
    try (Bench bench = new Bench(flags)) {
      chosen.get().body().run(bench);
      return 0;
    } catch (BenchmarkFailure failure) {
      System.err.println(failure.getMessage());
      return 1;
    }
  }
}
