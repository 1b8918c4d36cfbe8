package dev.footfall.benchmarks;

import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import dev.footfall.testing.internal.traffic.SnowplowTraffic;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The benchmarks of enrich. */
final class SnowplowBenchmarks {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "enrich",
              "1 million Snowplow events, beside decoding them",
              SnowplowBenchmarks::run));

  private static final int FILES = 4;
  private static final Pattern TIMES =
      Pattern.compile("cpu (\\d+)[.,](\\d{3}) (\\d+)[.,](\\d{3})\\s*$");

  private SnowplowBenchmarks() {}

  private record Cost(double wallSeconds, double cpuSeconds, String stdout) {}

  private static void run(Bench bench) throws IOException, InterruptedException {
    int large = bench.flags().count("hits", 1_000_000);
    int small = Math.max(FILES, large / 10);
    Launcher enrich = command(bench);
    Path few = generate(bench, "few", small);
    Path many = generate(bench, "many", large);

    Cost decoding = decode(many, large);
    MarkdownTable table =
        bench.table(
            "Whole processes, in a 2 GB heap.",
            "what",
            "events",
            "wall s",
            "CPU s",
            "events a CPU second",
            "CPU an event, to the baseline");
    row(table, "decoding alone", large, decoding, decoding.cpuSeconds() / large);
    row(
        table,
        "`enrich`",
        small,
        enrich(bench, enrich, few, small, "--shred=false"),
        decoding.cpuSeconds() / large);
    row(
        table,
        "`enrich`",
        large,
        enrich(bench, enrich, many, large, "--shred=false"),
        decoding.cpuSeconds() / large);
    row(
        table,
        "`enrich --shred`",
        large,
        enrich(bench, enrich, many, large, "--shred"),
        decoding.cpuSeconds() / large);
  }

  /** In CPU seconds, as the baseline has one thread. */
  static Times besideDecoding(Bench bench, int events) throws IOException, InterruptedException {
    Path input = generate(bench, "records", events);
    Cost ours = enrich(bench, command(bench), input, events, "--shred=false");
    return new Times(ours.cpuSeconds(), decode(input, events).cpuSeconds());
  }

  private static Launcher command(Bench bench) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(Checkout.root().resolve("bin/footfall").toString(), "enrich"));
    command.addAll(SnowplowSetup.in(bench.scratch("config")).usual().flags());
    Launcher enrich = Bench.withHeap(timed(command), "2g");
    bench.warmUp(enrich);
    return enrich;
  }

  private static Cost decode(Path input, int events) throws IOException, InterruptedException {
    String classPath =
        Checkout.thinJar("runners/direct")
            + File.pathSeparator
            + System.getProperty("java.class.path");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Cost cost =
        measure(
            timed(
                List.of(
                    java,
                    "-Xmx2g",
                    "-XX:+UseParallelGC",
                    "-cp",
                    classPath,
                    "dev.footfall.benchmarks.PlainDecoder")),
            input.toString());
    if (!cost.stdout().strip().equals(2L * events + " entities")) {
      throw new BenchmarkFailure("The baseline decoded " + cost.stdout());
    }
    return cost;
  }

  private static void row(
      MarkdownTable table, String what, int events, Cost cost, double baseline) {
    table.row(
        what,
        events,
        cost.wallSeconds(),
        cost.cpuSeconds(),
        Math.round(events / cost.cpuSeconds()),
        cost.cpuSeconds() / events / baseline);
  }

  private static Path generate(Bench bench, String name, long events) throws IOException {
    Path folder = bench.emptyFolder(name);
    for (int file = 0; file < FILES; file++) {
      SnowplowTraffic.seeded(1)
          .write(folder.resolve(file + ".txt"), events * file / FILES, events * (file + 1) / FILES);
    }
    return folder;
  }

  private static Cost enrich(Bench bench, Launcher enrich, Path input, int events, String flag)
      throws IOException, InterruptedException {
    Path output = bench.scratch("output");
    Cost cost = measure(enrich, "--input=" + input, "--output=" + output, flag);
    Bench.expectAllRead(output, events);
    Folders.delete(output);
    return cost;
  }

  /** The shell reports the CPU time of all the process's threads, the compiler's included. */
  private static Launcher timed(List<String> command) {
    return Launcher.of("bash", "-c", "TIMEFORMAT='cpu %3U %3S'; time \"$@\"", "timed")
        .withArguments(command)
        .withTimeout(Duration.ofHours(2));
  }

  private static Cost measure(Launcher launcher, String... arguments)
      throws IOException, InterruptedException {
    Launcher.Result result = launcher.run(arguments);
    Matcher times = TIMES.matcher(result.stderr());
    if (result.status() != 0 || !times.find()) {
      throw new BenchmarkFailure(
          launcher + " exited with " + result.status() + ":\n" + result.stderr());
    }
    long millis =
        Long.parseLong(times.group(1) + times.group(2))
            + Long.parseLong(times.group(3) + times.group(4));
    return new Cost(Bench.secondsOf(result), millis / 1e3, result.stdout());
  }
}
