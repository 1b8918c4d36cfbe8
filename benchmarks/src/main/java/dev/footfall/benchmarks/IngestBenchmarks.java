package dev.footfall.benchmarks;

import java.util.List;

/** The benchmarks of ingest. */
final class IngestBenchmarks {
  static final List<Benchmark> ALL = List.of();

  private IngestBenchmarks() {}
}
