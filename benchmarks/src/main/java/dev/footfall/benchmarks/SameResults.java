package dev.footfall.benchmarks;

import dev.footfall.testing.OutputFolder;
import java.nio.file.Path;
import java.util.Map;

/**
 * Checks that two folders have the same sessions, conversions and attribution, ids aside. It works
 * in SQL, because the tables have millions of rows.
 */
final class SameResults {
  private static final String EXACT_ROWS =
      """
      WITH ours AS (SELECT %1$s FROM %2$s), theirs AS (SELECT %1$s FROM %3$s)
      SELECT count(*) FROM ((FROM ours EXCEPT ALL FROM theirs) UNION ALL (FROM theirs EXCEPT ALL FROM ours))""";
  private static final Map<String, String> EXACT_COLUMNS =
      Map.of(
          "sessions",
          "account, date, visitor_id, start_time, local_start_time, end_time, duration_seconds,"
              + " events, page_views, is_bounce, is_engaged, entry_page, exit_page, campaign, channel,"
              + " source, channel_group, orders, revenue, person_id",
          "conversions",
          "account, date, visitor_id, event_time, order_id, revenue, is_refund, is_amendment,"
              + " campaign, channel, source, channel_group, person_id");
  private static final String SHARES =
      """
      SELECT %d AS side, a.date, a.visitor_id, c.event_time, c.order_id, a.model, a.campaign,
        a.channel, a.source, a.channel_group, a.weight, a.revenue
      FROM %s a LEFT JOIN %s c USING (conversion_id)""";
  private static final String UNEQUAL_SHARES =
      """
      SELECT count(*) FROM (
        SELECT 1 FROM (%s UNION ALL %s)
        GROUP BY date, visitor_id, event_time, order_id, model, campaign, channel, source, channel_group
        HAVING sum(side) <> 0
          OR abs(sum(side * weight)) > 1e-9 * sum(weight)
          OR abs(sum(side * revenue)) > 1e-9 * sum(abs(revenue)))""";

  private SameResults() {}

  /** Compares some columns of one table. */
  static void check(Path ours, Path theirs, String name, String columns) {
    expectNone(name, EXACT_ROWS.formatted(columns, table(ours, name), table(theirs, name)), ours);
  }

  static void check(Path ours, Path theirs) {
    EXACT_COLUMNS.forEach((name, columns) -> check(ours, theirs, name, columns));
    expectNone("attribution", UNEQUAL_SHARES.formatted(shares(1, ours), shares(-1, theirs)), ours);
  }

  private static void expectNone(String table, String differences, Path folder) {
    Object count = OutputFolder.of(folder).value(differences);
    if (!Long.valueOf(0).equals(count)) {
      throw new BenchmarkFailure("The results differ in " + count + " rows of " + table);
    }
  }

  private static String shares(int side, Path folder) {
    return SHARES.formatted(side, table(folder, "attribution"), table(folder, "conversions"));
  }

  static String table(Path folder, String name) {
    String files = DuckDbJob.quote(folder.resolve(name) + "/**/*.parquet");
    return "read_parquet(" + files + ", hive_partitioning = true)";
  }
}
