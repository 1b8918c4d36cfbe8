package dev.footfall.benchmarks;

/** A measured process failed or gave a wrong result, so its time means nothing. */
final class BenchmarkFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  BenchmarkFailure(String message) {
    super(message);
  }
}
