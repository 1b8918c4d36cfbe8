package dev.footfall.benchmarks;

import java.util.List;

/** The benchmarks of crawl and recommend. */
final class ProductBenchmarks {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "recommend",
              "30 million clicks in a 2 GB heap, beside DuckDB's self-join",
              RecommendSpeed::run),
          new Benchmark(
              "long-session",
              "one session of 100,000 clicks, beside short ones",
              RecommendSpeed::longSession),
          new Benchmark("crawl", "20 slow hosts beside the slowest alone", SlowHosts::run));

  private ProductBenchmarks() {}
}
