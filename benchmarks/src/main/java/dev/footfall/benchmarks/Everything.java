package dev.footfall.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Every command that users call, on a small and a large input, in one table. */
final class Everything {
  private static final int SMALL = 10_000;
  private static final String DUCKDB = "DuckDB";

  /** Makes an input of some rows, times both sides on it, and checks the results. */
  private interface Measure {
    Times on(Bench bench, int rows) throws IOException, InterruptedException;
  }

  /** The name is for {@code --rows}, and the rows are those of the large input. */
  private record Job(String name, String label, String baseline, int rows, Measure measure) {}

  private static final List<Job> JOBS =
      List.of(
          new Job("adobe", "`analyze`, Adobe", DUCKDB, 1_000_000, Speed::threeTables),
          table("csv", "CSV", PlainTable.CSV, "default"),
          table("parquet", "Parquet", PlainTable.PARQUET, "default"),
          table("jsonl", "JSON Lines", PlainTable.JSON_LINES, "default"),
          new Job("ga4", "`analyze`, GA4 Parquet", DUCKDB, 3_000_000, VendorSpeed.GA4::measure),
          new Job("segment", "`analyze`, Segment", DUCKDB, 3_000_000, VendorSpeed.SEGMENT::measure),
          new Job(
              "snowplow", "`analyze`, Snowplow", DUCKDB, 3_000_000, VendorSpeed.SNOWPLOW::measure),
          table("flink", "CSV on Flink", PlainTable.CSV, "flink"),
          table("spark", "CSV on Spark", PlainTable.CSV, "spark"),
          new Job(
              "daily",
              "a fourth daily run",
              "that day in a new folder",
              250_000,
              Daily::besideAFirstDay),
          new Job(
              "stream",
              "a stream catching up",
              "Flink's batch",
              500_000,
              StreamCatchUp::besideBatch),
          command(TableCommand.EXTRACT),
          command(TableCommand.VISITORS),
          command(TableCommand.PATHS),
          command(TableCommand.REPORT),
          command(TableCommand.FUNNEL),
          command(TableCommand.RETENTION),
          // It changes the folder that the commands above read.
          command(TableCommand.FORGET),
          new Job(
              "enrich",
              "`enrich`, in CPU seconds",
              "decoding alone",
              400_000,
              SnowplowBenchmarks::besideDecoding),
          new Job(
              "ingest", "`ingest` from a file", DUCKDB, 400_000, IngestBenchmarks::besideDuckDb),
          new Job(
              "recommend",
              "`recommend`",
              "DuckDB's self-join",
              3_000_000,
              RecommendSpeed::besideSelfJoin));

  private Everything() {}

  private static Job table(String name, String label, PlainTable format, String runner) {
    return new Job(
        name,
        "`analyze`, " + label,
        DUCKDB,
        10_000_000,
        (bench, rows) -> {
          Path file = format.generate(bench, rows);
          double rival = TableSpeed.duckDbSeconds(bench, format, file);
          return new Times(TableSpeed.footfallSeconds(bench, runner, file), rival);
        });
  }

  private static Job command(TableCommand command) {
    return new Job(
        command.name(),
        "`" + command.name() + "`",
        command.baseline(),
        10_000_000,
        command::measure);
  }

  static void run(Bench bench) throws InterruptedException {
    List<String> names = JOBS.stream().map(Job::name).toList();
    List<String> chosen = bench.flags().list("rows", String.join(",", names));
    if (!names.containsAll(chosen)) {
      throw new BenchmarkFailure("--rows takes any of " + String.join(",", names));
    }
    MarkdownTable table =
        bench.table(
            "Whole processes, each result checked. The small input has %s rows."
                .formatted(MarkdownTable.format(SMALL)),
            "job",
            "baseline",
            "small: seconds",
            "baseline's",
            "large: rows",
            "seconds",
            "baseline's",
            "times the baseline's time");
    List<String> failed = new ArrayList<>();
    for (Job job : JOBS.stream().filter(job -> chosen.contains(job.name())).toList()) {
      int rows = (int) Math.max(SMALL, job.rows() * bench.flags().scale());
      try {
        Times small = job.measure().on(bench, SMALL);
        Times large = rows == SMALL ? small : job.measure().on(bench, rows);
        table.row(
            job.label(),
            job.baseline(),
            small.footfall(),
            small.baseline(),
            rows,
            large.footfall(),
            large.baseline(),
            large.ratio());
      } catch (IOException | RuntimeException e) {
        System.err.println(job.name() + ": " + e);
        failed.add(job.name());
        table.row(job.label(), job.baseline(), "", "", rows, "failed", "", "");
      }
    }
    if (!failed.isEmpty()) {
      throw new BenchmarkFailure("These failed: --rows=" + String.join(",", failed));
    }
  }
}
