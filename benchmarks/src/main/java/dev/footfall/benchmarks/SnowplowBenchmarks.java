package dev.footfall.benchmarks;

import java.util.List;

/** The benchmarks of enrich. */
final class SnowplowBenchmarks {
  static final List<Benchmark> ALL = List.of();

  private SnowplowBenchmarks() {}
}
