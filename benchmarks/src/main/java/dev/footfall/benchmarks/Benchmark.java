package dev.footfall.benchmarks;

import java.io.IOException;

/** A measurement that {@code bin/benchmark} can run by name. */
record Benchmark(String name, String summary, Body body) {
  interface Body {
    void run(Bench bench) throws IOException, InterruptedException;
  }
}
