package dev.footfall.benchmarks;

import java.util.List;

/** The benchmarks of crawl and recommend. */
final class ProductBenchmarks {
  static final List<Benchmark> ALL = List.of();

  private ProductBenchmarks() {}
}
