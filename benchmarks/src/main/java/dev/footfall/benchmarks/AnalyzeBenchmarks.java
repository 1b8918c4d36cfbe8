package dev.footfall.benchmarks;

import java.util.List;

/** The benchmarks of analyze on ad logs and on a running stream. */
final class AnalyzeBenchmarks {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "ad-days", "day 35 beside day 3, with 50 impressions to a site event", AdDays::run),
          new Benchmark("stream-latency", "from a session's close to its file", StreamLatency::run),
          new Benchmark("stream-state", "a stream's state over four lookbacks", StreamState::run));

  private AnalyzeBenchmarks() {}
}
