package dev.footfall.benchmarks;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What every benchmark works with: flags, feeds, scratch space, and a clock for whole processes.
 */
final class Bench implements AutoCloseable {
  static final int CORES = Runtime.getRuntime().availableProcessors();

  private static final Duration LONGEST_RUN = Duration.ofHours(2);

  private final Flags flags;
  private final Feeds feeds;
  private final Path scratch;
  private final Set<String> warmedUp = new HashSet<>();

  Bench(Flags flags) throws IOException {
    this.flags = flags;
    Path cache =
        flags.path("feeds", Path.of(System.getProperty("java.io.tmpdir"), "footfall-feeds"));
    feeds = new Feeds(cache);
    scratch = Files.createTempDirectory(Files.createDirectories(cache), "scratch-");
  }

  Flags flags() {
    return flags;
  }

  Feeds feeds() {
    return feeds;
  }

  /** A path that is removed when the benchmark ends. */
  Path scratch(String name) {
    return scratch.resolve(name);
  }

  /** A scratch folder, with nothing of an earlier use left in it. */
  Path emptyFolder(String name) throws IOException {
    Folders.delete(scratch(name));
    return Files.createDirectory(scratch(name));
  }

  /** Has the launcher build whatever a command lacks, so that no timed run does. */
  void warmUp(Launcher command) throws IOException, InterruptedException {
    if (warmedUp.add(command.toString())) {
      seconds(command, "--help");
    }
  }

  MarkdownTable table(String caption, String... headings) {
    return new MarkdownTable(caption + " Wall time on " + CORES + " cores.", headings);
  }

  void conclude(String sentence) {
    System.out.println("\n" + sentence);
  }

  /** The {@code analyze} command, with whatever the launcher lacks built. */
  Launcher analyze(String runner) throws IOException, InterruptedException {
    Launcher analyze =
        Launcher.footfall()
            .withArguments(
                runner.equals("default")
                    ? List.of("analyze")
                    : List.of("analyze", "--runner=" + runner));
    warmUp(analyze);
    return analyze;
  }

  static Launcher withHeap(Launcher launcher, String size) {
    String others = System.getenv().getOrDefault("JAVA_OPTS", "");
    return launcher.withEnvironment("JAVA_OPTS", (others + " -Xmx" + size).strip());
  }

  /**
   * The median time of {@code analyze} into an empty folder, which is left with the last result.
   */
  static double fromEmpty(int runs, Launcher analyze, Object input, Path output)
      throws IOException, InterruptedException {
    return median(runs, analyze, output, "--input=" + input, "--output=" + output);
  }

  /** The median time of a command whose output is removed before each run. */
  static double median(int runs, Launcher command, Path output, String... arguments)
      throws IOException, InterruptedException {
    double[] times = new double[runs];
    for (int run = 0; run < runs; run++) {
      Folders.delete(output);
      times[run] = seconds(command, arguments);
    }
    Arrays.sort(times);
    return (times[(runs - 1) / 2] + times[runs / 2]) / 2;
  }

  /** From the start of the process to its end, which must be a success. */
  static double seconds(Launcher command, String... arguments)
      throws IOException, InterruptedException {
    return secondsOf(succeed(command, arguments));
  }

  static double secondsOf(Launcher.Result result) {
    return result.elapsed().toNanos() / 1e9;
  }

  /** Runs a command that must succeed. */
  static Launcher.Result succeed(Launcher command, String... arguments)
      throws IOException, InterruptedException {
    Launcher.Result result = command.withTimeout(LONGEST_RUN).run(arguments);
    if (result.status() != 0) {
      throw new BenchmarkFailure(
          "%s %s exited with %d:%n%s"
              .formatted(command, String.join(" ", arguments), result.status(), result.stderr()));
    }
    return result;
  }

  /** A run that skipped or rejected rows would look faster than it is. */
  static void expectAllRead(Path output, long hits) {
    Map<String, Long> counts = OutputFolder.of(output).counts();
    if (counts.getOrDefault("read", 0L) != hits || counts.getOrDefault("rejected", 0L) != 0) {
      throw new BenchmarkFailure("Expected " + hits + " rows read and no rejects, not " + counts);
    }
  }

  @Override
  public void close() throws IOException {
    Folders.delete(scratch);
  }
}
