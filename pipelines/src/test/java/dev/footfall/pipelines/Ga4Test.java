package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code analyze} on GA4's BigQuery export. */
class Ga4Test {
  private static final Path SAMPLE = Checkout.root().resolve("samples/ga4/events_20260301.jsonl");

  @TempDir Path folder;

  @Test
  @Tag("slow")
  void aRealExportGivesItsKnownFiguresAsParquetJsonAndAvro() throws IOException, SQLException {
    Path parquet = SharedData.find("ga4/ga4_events_sampled.snappy.parquet");
    String daily = DuckDb.quote(SharedData.find("ga4/expected_daily.csv"));
    String[] flags = {"--metrics=session_engaged", "--keep=geo.country,event_params.page_title"};
    OutputFolder tables = analyze(parquet, flags);

    assertThat(tables.counts(), hasEntry("kept", 24_219L));
    assertThat(
        lines(
            tables,
            "SELECT count(DISTINCT visitor_id), sum(page_views), count(*), count(*) FILTER (session_engaged > 0), count(*) FILTER (start_time::DATE <> end_time::DATE) FROM sessions"),
        contains("19210 7498 20705 16090 17"));
    assertThat(
        lines(tables, "SELECT count(*), sum(revenue) FROM events WHERE kind = 'conversion'"),
        contains("624 41529"));
    assertThat(
        lines(
            tables,
            "SELECT count(DISTINCT order_id), sum(revenue), count(*) FILTER (order_id IS NULL) FROM conversions"),
        contains("569 41233 49"));
    assertThat(
        lines(
            tables,
            "SELECT strftime(date::DATE, '%Y%m%d'), count(*), coalesce(sum(revenue), 0) FROM events WHERE kind = 'conversion' GROUP BY 1 ORDER BY 1"),
        is(
            lines(
                tables,
                "SELECT event_date::VARCHAR, purchase_events, coalesce(purchase_revenue, 0) FROM %s WHERE purchase_events > 0 ORDER BY 1"
                    .formatted(daily))));
    assertThat(
        lines(tables, "SELECT sum(quantity) FROM events WHERE kind = 'conversion'"),
        contains("2994"));
    // Of 1,835 lines worth 41,517, 48 hold nothing, and 18 worth 296 are of purchases sent twice.
    assertThat(
        lines(tables, "SELECT count(*), sum(quantity), sum(revenue) FROM items"),
        contains("1769 2974 41221"));
    assertThat(
        lines(
            tables,
            "SELECT strftime(date::DATE, '%Y%m%d'), events, page_views, visitors, sessions, active_sessions FROM daily ORDER BY 1"),
        is(
            lines(
                tables,
                "SELECT event_date::VARCHAR, events, page_views, visitors, sessions, active_sessions FROM %s ORDER BY 1"
                    .formatted(daily))));

    Path json = folder.resolve("export.json");
    execute("COPY (FROM %s) TO %s".formatted(DuckDb.quote(parquet), DuckDb.quote(json)));
    Files.writeString(
        json,
        Files.readString(json)
            .replaceAll("(\"(?:event_timestamp|int_value|quantity)\":)(-?\\d+)", "$1\"$2\""));
    assertThat(analyze(json, flags), hasSameTablesAs(tables));
    assertThat(
        analyze(Ga4Avro.write(json, folder.resolve("export.avro")), flags),
        hasSameTablesAs(tables));
  }

  @Test
  void engagedTimeAndUsersAreReadAndACutAvroFileIsRefused() throws IOException {
    Path avro = Ga4Avro.write(SAMPLE, folder.resolve("day.avro"));
    OutputFolder tables = analyze(avro);
    assertThat(
        lines(tables, "SELECT engaged_seconds FROM sessions ORDER BY start_time"),
        contains("50", "0", "4"));
    assertThat(
        lines(tables, "SELECT DISTINCT account, user_id FROM events WHERE order_id = 'O1'"),
        contains("1001 C1"));

    byte[] bytes = Files.readAllBytes(avro);
    Path cut = Files.write(folder.resolve("cut.avro"), Arrays.copyOf(bytes, bytes.length - 40));
    assertThat(
        CommandResult.of("analyze", cut, folder.resolve("cut")).refusal(),
        containsString("cut short"));
  }

  @Test
  void aBatchKeepsItsOrderAndOddRowsAreOrdinary() throws IOException {
    String view =
        "{'event_timestamp':1772359200000000,'event_name':'page_view','user_pseudo_id':'a','batch_page_id':'%s','batch_event_index':'%s','event_params':[{'key':'page_title','value':{'%s':'%s'}},{'key':'engagement_time_msec','value':{'string_value':'long'}}]}";
    String rows =
        String.join(
            "\n",
            view.formatted(2, 1, "int_value", 404),
            view.formatted(1, 10, "string_value", "b"),
            view.formatted(1, 9, "string_value", "z"),
            view.formatted(1, 9, "string_value", "z"),
            "{'event_timestamp':1772359200000000,'event_name':'purchase','user_pseudo_id':null,'event_params':null,'ecommerce':{'purchase_revenue':5}}",
            "{'event_timestamp':1772359200000000,'event_name':'page_view','event_params':'[]'}",
            "{'event_name':'page_view'}");
    OutputFolder tables =
        analyze(Files.writeString(folder.resolve("odd.json"), rows.replace('\'', '"')));

    assertThat(
        lines(tables, "SELECT entry_page, exit_page, page_views FROM sessions"),
        contains("z 404 3"));
    assertThat(lines(tables, "SELECT visitor_id, revenue FROM conversions"), contains("null 5"));
    assertThat(
        lines(tables, "SELECT line, reason FROM rejects ORDER BY 1"),
        contains("6 malformed", "7 bad_time"));
  }

  @Test
  void aDayCountsOnceHoweverItIsExported() throws IOException {
    List<String> day = Files.readAllLines(SAMPLE);
    Path in = Files.createDirectory(folder.resolve("in"));
    Path intraday = Files.write(in.resolve("events_intraday_20260301.json"), day.subList(2, 6));
    assertThat(eventsAfter(in), contains("4"));

    Files.write(in.resolve("events_20260301-000000000000.json"), day.subList(0, 4));
    Path second = Files.write(in.resolve("events_20260301-000000000001.json"), day.subList(4, 8));
    assertThat(eventsAfter(in), contains("8"));

    Files.write(intraday, day.subList(2, 7));
    assertThat(eventsAfter(intraday), contains("8"));

    Files.write(second, day.subList(4, 10));
    assertThat(eventsAfter(in), contains("10"));

    Path again =
        Files.write(
            Files.createDirectory(in.resolve("2026-03-04")).resolve("events_20260301.json"), day);
    Files.setLastModifiedTime(
        again, FileTime.from(Files.getLastModifiedTime(second).toInstant().plusSeconds(1)));
    assertThat(eventsAfter(in), contains("11"));
    assertThat(analyze(in), hasSameTablesAs(OutputFolder.of(folder.resolve("daily"))));
  }

  @Test
  void columnsReachIntoTheListsOfAnyParquetFile() throws SQLException {
    Path table = folder.resolve("table.parquet");
    execute(
        """
        COPY (FROM (VALUES
          (1772359200, ['a', 'x'], [{key: 'n', value: {s: '1'}}, {key: 'page', value: {s: 'Home'}}], MAP {'k': 'v'}),
          (1772359201, ['b'], [], NULL),
          (1772359202, [NULL, 'c'], NULL, MAP {'j': 'w'})) t(event_time, who, params, tags)) TO %s
        """
            .formatted(DuckDb.quote(table)));

    assertThat(
        lines(
            analyze(
                table,
                "--columns=visitor_id:who[0],page_name:params[page].value.s,product_id:tags[k].value"),
            "SELECT visitor_id, page_name, product_id FROM events ORDER BY event_time"),
        contains("a Home v", "b null null", "null null null"));
  }

  private List<String> eventsAfter(Path input) {
    return lines(
        CommandResult.output("analyze", input, folder.resolve("daily")),
        "SELECT count(*) FROM events");
  }

  private OutputFolder analyze(Path input, String... flags) {
    return CommandResult.output(
        "analyze", input, folder.resolve(input.getFileName() + ".out"), flags);
  }

  private static void execute(String sql) throws SQLException {
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
