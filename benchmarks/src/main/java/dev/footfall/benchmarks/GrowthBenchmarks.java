package dev.footfall.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shapes of input that must fit a heap of 512 MB, each at a size and at a tenth of it. */
final class GrowthBenchmarks {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "many-files",
              "200,000 rows in 10,000 files, and in one",
              bench -> compare(bench, "rows", 200_000, GrowthBenchmarks::manyFiles)),
          new Benchmark(
              "campaigns",
              "two days and an erasure, with a campaign to each of 200,000 rows",
              bench -> compare(bench, "campaigns a day", 200_000, GrowthBenchmarks::campaigns)),
          new Benchmark(
              "long-journeys",
              "paths on one visitor's 50,000 touches and orders",
              bench -> compare(bench, "touches", 50_000, GrowthBenchmarks::longJourneys)),
          new Benchmark(
              "row-group",
              "a Parquet file of one row group of 400 MB",
              bench -> compare(bench, "rows", 1_000_000, GrowthBenchmarks::rowGroup)),
          new Benchmark(
              "upkeep",
              "compact, status and expire on 2 million rows of a week",
              bench -> compare(bench, "rows", 2_000_000, GrowthBenchmarks::upkeep)),
          new Benchmark(
              "forget-s3",
              "forget on 400 MB of events in a local S3 server",
              bench -> compare(bench, "rows", 1_000_000, GrowthBenchmarks::forgetOnS3)));

  private static final Launcher FOOTFALL = Bench.withHeap(Launcher.footfall(), "512m");

  /** The start of 1 March 2026, in seconds. */
  private static final long START = 1_772_323_200;

  private static final String WEEK =
      "SELECT md5((i // 10)::TEXT) visitor_id, %d + i * 7 * 86400 // %d event_time FROM range(%<d) t(i)";

  private static final int ROWS_A_FILE = 20;

  /** 800 hex digits, which no codec packs into less than 400 bytes. */
  private static final String LONG_TEXT =
      IntStream.range(0, 25)
          .mapToObj(part -> "md5(i || '-" + part + "')")
          .collect(Collectors.joining(" || "));

  private GrowthBenchmarks() {}

  /** Gives the seconds of each of its steps, working in an empty folder. */
  private interface Shape {
    Map<String, Double> time(Path folder, int size) throws IOException, InterruptedException;
  }

  private static void compare(Bench bench, String unit, int usualSize, Shape shape)
      throws IOException, InterruptedException {
    int size = bench.flags().count("hits", usualSize);
    bench.analyze("default");
    Map<String, Double> small =
        shape.time(Files.createDirectory(bench.scratch("small")), Math.max(1, size / 10));
    Map<String, Double> large = shape.time(Files.createDirectory(bench.scratch("large")), size);
    MarkdownTable table =
        bench.table(
            "%s %s, in a heap of 512 MB.".formatted(MarkdownTable.format(size), unit),
            "step",
            "seconds at a tenth",
            "seconds",
            "ratio");
    small.forEach(
        (step, tenth) -> {
          double whole = requireNonNull(large.get(step));
          table.row(step, tenth, whole, whole / tenth);
        });
  }

  private static Map<String, Double> manyFiles(Path folder, int rows)
      throws IOException, InterruptedException {
    Path whole = write(folder.resolve("hits.csv"), WEEK.formatted(START, rows), "HEADER");
    List<String> lines = Files.readAllLines(whole);
    Path parts = Files.createDirectory(folder.resolve("parts"));
    for (List<String> part : Lists.partition(lines.subList(1, lines.size()), ROWS_A_FILE)) {
      Files.write(
          Files.createTempFile(parts, "hits", ".csv"),
          Iterables.concat(List.of(lines.get(0)), part));
    }
    double inMany = analyze(parts, folder);
    Bench.expectAllRead(folder.resolve("out"), rows);
    return ImmutableMap.of(
        "files of " + ROWS_A_FILE + " rows",
        inMany,
        "one file",
        analyze(whole, folder.resolve("again")));
  }

  private static Map<String, Double> campaigns(Path folder, int rows)
      throws IOException, InterruptedException {
    Map<String, Double> seconds = new LinkedHashMap<>();
    for (int day = 0; day < 2; day++) {
      Path input =
          write(
              folder.resolve(day + ".csv"),
              "SELECT 'v' || i visitor_id, %d + i * 86400 // %d event_time, 'c' || i campaign FROM range(%d, %d) t(i)"
                  .formatted(START, rows, day * rows, (day + 1) * rows),
              "HEADER");
      seconds.put("day " + (day + 1), analyze(input, folder));
    }
    Bench.expectAllRead(folder.resolve("out"), 2L * rows);
    Path ids = Files.write(folder.resolve("ids.txt"), List.of("v0", "v" + rows));
    seconds.put("forget", onOutput(folder, "forget", "--visitors=" + ids));
    return seconds;
  }

  private static Map<String, Double> longJourneys(Path folder, int touches)
      throws IOException, InterruptedException {
    Path input =
        write(
            folder.resolve("hits.csv"),
            """
            SELECT 'v' visitor_id, %d + 10 * i event_time,
              if(i %% 2 = 0, 'c' || hash(i) %% 50 || '-' || i %% 4, NULL) campaign,
              if(i %% 2 = 1, i, NULL) order_id, if(i %% 2 = 1, 10, NULL) revenue
            FROM range(%d) t(i)"""
                .formatted(START, 2 * touches),
            "HEADER");
    analyze(
        input,
        folder,
        "--tables=touches,conversions",
        "--models=last_touch",
        "--attributeBy=visitor");
    return Map.of("paths", onOutput(folder, "paths", "--by=campaign"));
  }

  private static Map<String, Double> rowGroup(Path folder, int rows)
      throws IOException, InterruptedException {
    double seconds = analyze(longRows(folder, rows), folder, "--tables=sessions");
    Bench.expectAllRead(folder.resolve("out"), rows);
    return Map.of("analyze", seconds);
  }

  private static Map<String, Double> upkeep(Path folder, int rows)
      throws IOException, InterruptedException {
    Path input = write(folder.resolve("hits.csv"), WEEK.formatted(START, rows), "HEADER");
    return ImmutableMap.of(
        "analyze", analyze(input, folder, "--buckets=16"),
        "compact", onOutput(folder, "compact"),
        "status", onOutput(folder, "status"),
        "expire", onOutput(folder, "expire", "--before=2026-03-04"));
  }

  /** The one visitor has a day of their own, so every other file is only searched. */
  private static Map<String, Double> forgetOnS3(Path folder, int rows)
      throws IOException, InterruptedException {
    analyze(longRows(folder, rows), folder, "--tables=events");
    analyze(
        Files.writeString(
            folder.resolve("one.csv"), "visitor_id,event_time\nann," + (START + 86_400) + "\n"),
        folder);
    String ids = "--visitors=" + Files.write(folder.resolve("ids.txt"), List.of("ann"));
    try (S3Server server = S3Server.start(folder.resolve("server"))) {
      String url = server.upload(folder.resolve("out"), server.createBucket("tables") + "/shop");
      return ImmutableMap.of(
          "from S3",
          Bench.seconds(
              FOOTFALL, "forget", "--input=" + url, "--endpoint=" + server.endpoint(), ids),
          "from disk",
          onOutput(folder, "forget", ids));
    }
  }

  private static Path longRows(Path folder, int rows) {
    return write(
        folder.resolve("hits.parquet"),
        "SELECT 'v' || i // 10 visitor_id, %d + i * 86400 // %d event_time, %s page_name FROM range(%2$d) t(i)"
            .formatted(START, rows, LONG_TEXT),
        "COMPRESSION zstd, ROW_GROUP_SIZE " + 2L * rows);
  }

  private static double analyze(Path input, Path folder, String... flags)
      throws IOException, InterruptedException {
    return Bench.seconds(
        FOOTFALL.withArguments(
            List.of("analyze", "--input=" + input, "--output=" + folder.resolve("out"))),
        flags);
  }

  private static double onOutput(Path folder, String command, String... flags)
      throws IOException, InterruptedException {
    return Bench.seconds(
        FOOTFALL.withArguments(List.of(command, "--input=" + folder.resolve("out"))), flags);
  }

  private static Path write(Path file, String query, String options) {
    try (Connection duck = DuckDb.connect();
        Statement sql = duck.createStatement()) {
      sql.execute("COPY (%s) TO %s (%s)".formatted(query, DuckDb.quote(file), options));
      return file;
    } catch (SQLException e) {
      throw new BenchmarkFailure("Could not write " + file + ": " + e.getMessage());
    }
  }
}
