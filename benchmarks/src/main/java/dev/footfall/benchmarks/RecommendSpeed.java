package dev.footfall.benchmarks;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code recommend} beside DuckDB's plain self-join, and on one very long session. */
final class RecommendSpeed {
  private static final int PRODUCTS = 100_000;
  private static final int CLICKS_IN_A_FILE = 1_000_000;

  /**
   * One file's clicks. A click begins a session with the given chance. A session keeps to an aisle
   * of 100 products for seven clicks in ten, and both aisles and products are skewed in popularity.
   */
  private static final String CLICKS =
      """
      COPY (
        WITH clicks AS (
          SELECT i, max(if(hash(i) %% %3$d = 0, i, %1$d)) OVER (ORDER BY i ROWS UNBOUNDED PRECEDING) AS began,
            hash(i * 3 + 1) %% 1000003 / 1000003 AS pick
          FROM range(%1$d, %2$d) t(i))
        SELECT 'default' account, md5(began::VARCHAR) AS session_id, to_timestamp(1772323200 + i / 1000) event_time,
          'sku-' || floor(if(hash(i * 3 + 2) %% 10 < 7,
            100 * floor(%4$d / 100 * (hash(began * 7 + 5) %% 1000003 / 1000003) ** 2) + 100 * pick ** 2,
            %4$d * pick ** 2))::INTEGER product_id
        FROM clicks ORDER BY i
      ) TO %5$s (COMPRESSION zstd)""";

  private static final String SELF_JOIN =
      """
      COPY (
        WITH seen AS (SELECT DISTINCT session_id, product_id FROM read_parquet(%s)),
        pairs AS (
          SELECT a.product_id, b.product_id other_id, count(*) sessions
          FROM seen a JOIN seen b ON a.session_id = b.session_id AND a.product_id <> b.product_id GROUP BY ALL)
        SELECT *, row_number() OVER (PARTITION BY product_id ORDER BY sessions DESC, other_id) AS rank
        FROM pairs QUALIFY rank <= 20
      ) TO %s (FORMAT parquet)""";

  private RecommendSpeed() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int clicks = bench.flags().count("hits", 30_000_000);
    MarkdownTable table =
        bench.table(
            MarkdownTable.format(clicks) + " clicks in sessions of 5 on average.",
            "job",
            "seconds",
            "times DuckDB's time");
    Times times = besideSelfJoin(bench, clicks);
    table.row("DuckDB's self-join, in 10 GB", times.baseline(), 1.0);
    table.row("recommend, in a 2 GB heap", times.footfall(), times.ratio());
  }

  static Times besideSelfJoin(Bench bench, int clicks) throws IOException, InterruptedException {
    Path folder = folder(bench, clicks, 5);
    double ours = recommend(bench, folder);
    double rival =
        Bench.seconds(
            DuckDbSql.launcher(),
            "SET memory_limit = '10GB'",
            "SET temp_directory = " + DuckDbJob.quote(bench.scratch("spill")),
            SELF_JOIN.formatted(
                DuckDbJob.quote(folder.resolve("events/*/*-clicks.parquet")),
                DuckDbJob.quote(bench.scratch("pairs.parquet"))));
    return new Times(ours, rival);
  }

  static void longSession(Bench bench) throws IOException, InterruptedException {
    int clicks = bench.flags().count("hits", 100_000);
    MarkdownTable table =
        bench.table(MarkdownTable.format(clicks) + " clicks.", "sessions", "seconds", "ratio");
    double brief = recommend(bench, folder(bench, clicks, 5));
    table.row("of 5 clicks on average", brief, 1.0);
    double single = recommend(bench, folder(bench, clicks, Integer.MAX_VALUE));
    table.row("one", single, single / brief);
  }

  private static double recommend(Bench bench, Path folder)
      throws IOException, InterruptedException {
    Path output = bench.scratch("recommended");
    Launcher recommend = Bench.withHeap(Launcher.footfall(), "2g");
    bench.warmUp(recommend);
    double seconds =
        Bench.median(
            bench.flags().count("runs", 1),
            recommend,
            output,
            "recommend",
            "--input=" + folder,
            "--output=" + output);
    String isWhole =
        "SELECT count(*) > 0 AND count(*) = 20 * count(DISTINCT product_id) FROM recommendations";
    if (!Boolean.TRUE.equals(OutputFolder.of(output).value(isWhole))) {
      throw new BenchmarkFailure("Some product lacks its 20 recommendations");
    }
    return seconds;
  }

  /** A folder of one event, beside which clicks are written with only the columns that are read. */
  private static Path folder(Bench bench, int clicks, int meanLength)
      throws IOException, InterruptedException {
    Path kept = bench.scratch("../clicks-" + clicks + "-by-" + meanLength).normalize();
    if (!Files.isDirectory(kept)) {
      System.err.println("Generating " + kept);
      Path folder = bench.scratch("clicks");
      Path one =
          Files.writeString(
              bench.scratch("one.csv"), "visitor_id,event_time\nann,2026-03-01T00:00:00Z\n");
      Bench.seconds(Launcher.footfall(), "analyze", "--input=" + one, "--output=" + folder);
      List<String> statements = new ArrayList<>();
      for (int first = 0; first < clicks; first += CLICKS_IN_A_FILE) {
        Path file =
            folder.resolve("events/date=2026-03-01/run-000001-" + first + "-clicks.parquet");
        statements.add(
            CLICKS.formatted(
                first,
                Math.min(clicks, first + CLICKS_IN_A_FILE),
                meanLength,
                PRODUCTS,
                DuckDbJob.quote(file)));
      }
      Bench.seconds(DuckDbSql.launcher(), statements.toArray(String[]::new));
      Files.move(folder, kept);
    }
    return kept;
  }
}
