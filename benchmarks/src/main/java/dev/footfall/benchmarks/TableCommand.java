package dev.footfall.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A command that reads a plain table, or the folder that {@code analyze} made of it, beside DuckDB.
 * In its arguments and SQL, {@code ${csv}} is the table, {@code ${in}} the folder, {@code ${ours}}
 * and {@code ${theirs}} each side's output, and {@code ${events}} and the like the folder's tables.
 *
 * @param before SQL that makes what the command needs, and is not timed
 * @param rival DuckDB's way to the result, or to what {@code baseline} says
 * @param check SQL that is true of a right result. What the command printed is in {@code
 *     ${printed}}
 */
record TableCommand(
    String name,
    List<String> arguments,
    String baseline,
    List<String> before,
    List<String> rival,
    String check) {
  private static final Pattern BLANK = Pattern.compile("\\$\\{(\\w+)}");
  private static final String SAME_ROWS =
      "WITH a AS (%s), b AS (%s) SELECT (SELECT count(*) > 0 FROM a) AND NOT EXISTS ((FROM a EXCEPT ALL FROM b) UNION ALL (FROM b EXCEPT ALL FROM a))";

  static final TableCommand EXTRACT =
      new TableCommand(
          "extract",
          List.of(
              "--input=${csv}",
              "--output=${ours}",
              "--select=visitor_id,event_time,page_url,campaign"),
          "DuckDB",
          List.of(),
          List.of(
              "COPY (SELECT visitor_id, event_time, page_url, campaign FROM read_csv('${csv}', all_varchar = true)) TO '${theirs}/rows.parquet' (COMPRESSION zstd)"),
          SAME_ROWS.formatted("FROM '${ours}/*.parquet'", "FROM '${theirs}/rows.parquet'"));

  static final TableCommand VISITORS =
      new TableCommand(
          "visitors",
          List.of("--input=${in}", "--output=${ours}"),
          "DuckDB, without the year before",
          List.of(),
          List.of(
              """
              COPY (
                SELECT account, visitor_id, year(local_start_time) AS year, min(start_time) AS first_seen,
                  max(end_time) AS last_seen, count(*) AS sessions, sum(page_views) AS page_views,
                  sum(duration_seconds) AS duration_seconds, sum(orders) AS orders, sum(revenue) AS revenue
                FROM ${sessions} GROUP BY ALL
              ) TO '${theirs}/rows.parquet' (COMPRESSION zstd)"""),
          SAME_ROWS.formatted(
              "SELECT visitor_id, first_seen, sessions, revenue FROM '${ours}/visitors/*.parquet'",
              "SELECT visitor_id, first_seen, sessions, revenue FROM '${theirs}/rows.parquet'"));

  static final TableCommand PATHS =
      new TableCommand(
          "paths",
          List.of("--input=${in}"),
          "DuckDB listing the paths, with no model",
          List.of(),
          List.of(
              """
              COPY (
                SELECT path, count(conversion_id), sum(revenue), count(*) FROM (
                  SELECT visitor_id, conversion_id, c.revenue, string_agg(t.channel, ' > ' ORDER BY t.event_time) AS path
                  FROM ${touches} t LEFT JOIN ${conversions} c USING (visitor_id)
                  WHERE c.event_time IS NULL OR t.event_time <= c.event_time GROUP BY ALL)
                GROUP BY path
              ) TO '${theirs}/paths.csv'"""),
          "SELECT round(sum(conversions)) = (SELECT count(*) FROM ${conversions}) FROM read_csv('${printed}') WHERE model = 'markov'");

  static final TableCommand REPORT =
      new TableCommand(
          "report",
          List.of("--input=${in}", "--output=${ours}/report.html"),
          "DuckDB summing sessions and credit",
          List.of(),
          List.of(
              "COPY (SELECT date, channel_group, entry_page, count(*), sum(revenue) FROM ${sessions} GROUP BY ALL) TO '${theirs}/sessions.csv'",
              "COPY (SELECT date, model, campaign, sum(weight), sum(revenue) FROM ${attribution} GROUP BY ALL) TO '${theirs}/credit.csv'"),
          "SELECT contains(content, 'campaign-7') FROM read_text('${ours}/report.html')");

  static final TableCommand FUNNEL =
      new TableCommand(
          "funnel",
          List.of("--input=${in}", "--steps=campaign=* > kind=conversion"),
          "DuckDB, with no logins",
          List.of(),
          List.of(
              """
              COPY (
                SELECT count(*) AS began, count(seconds) AS ended, median(seconds) FROM (
                  SELECT visitor_id, arg_min(epoch(b.event_time) - epoch(a.event_time), (a.event_time, b.event_time)) AS seconds
                  FROM (FROM ${events} WHERE campaign IS NOT NULL) a
                    LEFT JOIN (SELECT visitor_id AS buyer, event_time FROM ${events} WHERE kind = 'conversion') b
                    ON visitor_id = buyer AND b.event_time BETWEEN a.event_time AND a.event_time + INTERVAL 24 HOUR
                  GROUP BY visitor_id)
              ) TO '${theirs}/steps.csv'"""),
          SAME_ROWS.formatted(
              "SELECT count FROM '${printed}'",
              "SELECT unnest([began, ended]) FROM '${theirs}/steps.csv'"));

  static final TableCommand RETENTION =
      new TableCommand(
          "retention",
          List.of("--input=${in}", "--period=day"),
          "DuckDB, with no logins",
          List.of(),
          List.of(
              """
              COPY (
                SELECT cohort, date - cohort AS period, count(*) AS retained FROM (
                  SELECT date, min(date) OVER (PARTITION BY visitor_id) AS cohort
                  FROM (SELECT DISTINCT visitor_id, date FROM ${events}))
                GROUP BY ALL
              ) TO '${theirs}/cohorts.csv'"""),
          SAME_ROWS.formatted(
              "SELECT cohort, period, retained FROM '${printed}' WHERE retained > 0",
              "FROM '${theirs}/cohorts.csv'"));

  static final TableCommand FORGET =
      new TableCommand(
          "forget",
          List.of("--input=${in}", "--visitors=${theirs}/ids.csv"),
          "DuckDB rewriting `events` and `sessions`",
          List.of(
              "COPY (SELECT DISTINCT visitor_id FROM ${sessions} ORDER BY 1 LIMIT 100) TO '${theirs}/ids.csv' (HEADER false)"),
          Stream.of("events", "sessions")
              .map(
                  table ->
                      "COPY (FROM ${%1$s} WHERE visitor_id NOT IN (FROM read_csv('${theirs}/ids.csv', header = false))) TO '${theirs}/%1$s' (FORMAT parquet, COMPRESSION zstd, PARTITION_BY date)"
                          .formatted(table))
              .toList(),
          SAME_ROWS.formatted(
              "SELECT event_key FROM ${events}",
              "SELECT event_key FROM '${theirs}/events/*/*.parquet'"));

  Times measure(Bench bench, int rows) throws IOException, InterruptedException {
    Path csv = PlainTable.CSV.generate(bench, rows);
    Path in = bench.scratch("analyzed-" + rows);
    if (!Files.exists(in) && !equals(EXTRACT)) {
      Bench.fromEmpty(1, bench.analyze("default"), csv, in);
    }
    Path ours = bench.emptyFolder("ours");
    Path printed = bench.scratch("printed.csv");
    Map<String, Path> paths =
        Map.of(
            "csv",
            csv,
            "in",
            in,
            "ours",
            ours,
            "theirs",
            bench.emptyFolder("theirs"),
            "printed",
            printed);
    if (!before.isEmpty()) {
      Bench.seconds(DuckDbSql.launcher(), filled(before, paths));
    }
    double theirs = Bench.seconds(DuckDbSql.launcher(), filled(rival, paths));
    Launcher command = Bench.withHeap(Launcher.footfall(), "2g").withArguments(List.of(name));
    bench.warmUp(command);
    Launcher.Result result = Bench.succeed(command, filled(arguments, paths));
    Files.writeString(printed, result.stdout());
    if (!Boolean.TRUE.equals(
        OutputFolder.of(bench.scratch("none")).value(filled(List.of(check), paths)[0]))) {
      throw new BenchmarkFailure("The result of " + name + " is wrong, by " + check);
    }
    return new Times(Bench.secondsOf(result), theirs);
  }

  private static String[] filled(List<String> texts, Map<String, Path> paths) {
    Function<String, String> valueOf =
        name ->
            paths.containsKey(name)
                ? paths.get(name).toString()
                : SameResults.table(requireNonNull(paths.get("in")), name);
    return texts.stream()
        .map(
            text ->
                BLANK
                    .matcher(text)
                    .replaceAll(blank -> Matcher.quoteReplacement(valueOf.apply(blank.group(1)))))
        .toArray(String[]::new);
  }
}
