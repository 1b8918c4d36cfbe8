package dev.footfall.benchmarks;

import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The benchmarks of uniques, serve and report. */
final class ServingBenchmarks {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "uniques-error",
              "the size and error of 200 million uniques, and of overlaps",
              ServingBenchmarks::error),
          new Benchmark(
              "uniques-speed",
              "a warm server beside DuckDB, on 50 million events",
              WarmServer::run),
          new Benchmark(
              "report",
              "the size of a year's report, and a served range's time",
              ReportSpeed::run));

  private ServingBenchmarks() {}

  private static void error(Bench bench) throws IOException, InterruptedException {
    Flags flags = bench.flags();
    System.out.print(
        withServingJar("SketchTrials", flags.count("hits", 200_000_000), flags.count("runs", 8)));
  }

  /** What a class of this package prints, in a process that also has Footfall's own classes. */
  static String withServingJar(String mainClass, Object... arguments)
      throws IOException, InterruptedException {
    Bench.seconds(Launcher.footfall(), "uniques", "--help"); // Builds the jar.
    Path jar = Checkout.thinJar("serving");
    Launcher.Result result =
        Launcher.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-cp",
                jar + File.pathSeparator + System.getProperty("java.class.path"),
                ServingBenchmarks.class.getPackageName() + "." + mainClass)
            .withTimeout(Duration.ofHours(2))
            .run(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    if (result.status() != 0) {
      throw new BenchmarkFailure(mainClass + " failed:\n" + result.stderr());
    }
    return result.stdout();
  }
}
