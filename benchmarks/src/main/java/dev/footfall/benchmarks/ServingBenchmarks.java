package dev.footfall.benchmarks;

import java.util.List;

/** The benchmarks of uniques and serve. */
final class ServingBenchmarks {
  static final List<Benchmark> ALL = List.of();

  private ServingBenchmarks() {}
}
