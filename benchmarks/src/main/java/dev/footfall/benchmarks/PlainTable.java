package dev.footfall.benchmarks;

import static dev.footfall.benchmarks.DuckDbJob.quote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * One file of nine columns, in the order of time: a week in which each visitor has two sessions of
 * five rows. Three sessions in ten begin with a campaign, and one in twenty ends with an order.
 */
enum PlainTable {
  CSV("csv", "FORMAT csv", "read_csv(%s, header = true, types = {event_time: 'TIMESTAMP'})"),
  PARQUET("parquet", "FORMAT parquet", "read_parquet(%s)"),
  JSON_LINES(
      "jsonl",
      "FORMAT json",
      "read_json(%s, columns = {visitor_id: 'VARCHAR', event_time: 'TIMESTAMP', kind: 'VARCHAR',"
          + " page_url: 'VARCHAR', campaign: 'VARCHAR', channel: 'VARCHAR', order_id: 'VARCHAR',"
          + " revenue: 'DECIMAL(18, 6)'})");

  private static final String ROWS =
      """
      COPY (
        SELECT md5('v' || n // 10) AS visitor_id, %s AS event_time, 'e' || n AS event_id,
          CASE WHEN buys THEN 'conversion' ELSE 'page_view' END AS kind,
          'https://shop.example/p/' || hash(n, 1) %% 2000 AS page_url,
          CASE WHEN arrives THEN 'campaign-' || campaign END AS campaign,
          CASE WHEN arrives THEN ['cpc', 'email', 'social', 'display'][1 + campaign %% 4] END AS channel,
          CASE WHEN buys THEN 'o' || n END AS order_id,
          CASE WHEN buys THEN (5 + hash(n, 2) %% 20000 / 100)::DECIMAL(9, 2) END AS revenue
        FROM (
          SELECT n, n // 5 AS visit, (hash(visit, 3) %% 50)::INTEGER AS campaign,
            n %% 5 = 0 AND hash(visit, 4) %% 10 < 3 AS arrives,
            n %% 5 = 4 AND hash(visit, 5) %% 20 = 0 AS buys,
            TIMESTAMP '2026-03-02' + to_milliseconds(visit %% 2 * 302400000
              + (hash(visit, 6) %% 299000000)::BIGINT + n %% 5 * 60000 + (hash(n, 7) %% 50000)::BIGINT) AS at_time
          FROM range(%d) AS numbers(n))
        ORDER BY at_time
      ) TO %s (%s)""";

  private final String extension;
  private final String written;
  private final String reader;

  PlainTable(String extension, String written, String reader) {
    this.extension = extension;
    this.written = written;
    this.reader = reader;
  }

  String label() {
    return extension;
  }

  /** The file, which is kept for the next time. */
  Path generate(Bench bench, int rows) throws IOException, InterruptedException {
    Path file =
        bench.feeds().resolve("table-%d-%08x.%s".formatted(rows, ROWS.hashCode(), extension));
    if (!Files.exists(file)) {
      System.err.println("Generating " + file);
      Path unfinished = bench.scratch("unfinished");
      String time =
          this == PARQUET ? "at_time::TIMESTAMPTZ" : "strftime(at_time, '%Y-%m-%dT%H:%M:%S.%gZ')";
      Bench.seconds(
          DuckDbSql.launcher(),
          "SET TimeZone = 'UTC'",
          ROWS.formatted(time, rows, quote(unfinished), written));
      Files.move(unfinished, file);
    }
    return file;
  }

  /** What DuckDB selects from to read the file. */
  String readerOf(Path file) {
    return reader.formatted(quote(file));
  }
}
