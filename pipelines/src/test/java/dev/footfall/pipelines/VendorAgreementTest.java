package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.ObjectArrays;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import dev.footfall.testing.internal.traffic.SnowplowLines;
import dev.footfall.testing.internal.traffic.VendorTraffic;
import dev.footfall.testing.internal.traffic.VendorTraffic.Vendor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same traffic, as each vendor writes it. */
class VendorAgreementTest {
  private static final VendorTraffic TRAFFIC = new VendorTraffic(1, 3_000);
  private static final String TABLES = "--tables=sessions,conversions,items,attribution,rejects";
  private static final String SOURCE = "source, channel, campaign, channel_group";

  /** Ids differ, and so do GA4's added events and its engaged time. */
  private static final List<String> QUERIES =
      List.of(
          "SELECT visitor_id, person_id, start_time, end_time, page_views, is_bounce, is_engaged, entry_page, exit_page, orders, revenue, "
              + SOURCE
              + " FROM sessions",
          "SELECT visitor_id, person_id, event_time, order_id, revenue, is_refund, "
              + SOURCE
              + " FROM conversions",
          "SELECT visitor_id, product_id, quantity, revenue FROM items",
          "SELECT visitor_id, model, round(weight, 9), round(revenue, 6), "
              + SOURCE
              + " FROM attribution");

  @TempDir static Path folder;
  private static Path enriched;
  private static OutputFolder snowplow;
  private static VendorTraffic.Totals totals;

  @BeforeAll
  static void analyzeSnowplow() throws IOException {
    enriched = folder.resolve("enriched.tsv");
    totals = TRAFFIC.write(Vendor.SNOWPLOW, enriched);
    snowplow = analyze(enriched);
  }

  @Test
  void snowplowGivesTheGeneratorsVisitsAndMoney() {
    assertThat(snowplow.value("SELECT count(*) FROM sessions"), is(totals.visits()));
    assertThat(totals.orders(), greaterThan(50L));
    assertThat(
        snowplow.value("SELECT count(*) FROM conversions WHERE NOT is_refund"),
        is(totals.orders()));
    assertThat(
        snowplow.value("SELECT sum(revenue)::DECIMAL(18, 2) FROM conversions"),
        is(totals.revenue()));
  }

  @Test
  void ga4GivesTheSameSessionsOrdersAndCredit() throws IOException {
    Path parquet = folder.resolve("ga4.parquet");
    TRAFFIC.writeGa4Parquet(parquet);
    assertAgrees(analyze(parquet));
  }

  @Test
  void segmentGivesTheSameSessionsOrdersAndCredit() throws IOException {
    Path messages = folder.resolve("segment.gz");
    TRAFFIC.write(Vendor.SEGMENT, messages);
    assertAgrees(analyze(messages));
  }

  @Test
  @Tag("slow")
  void segmentFromKafkaGivesTheTablesOfItsFile(@TempDir Path data) throws Exception {
    Path messages = folder.resolve("sent.jsonl");
    TRAFFIC.write(Vendor.SEGMENT, messages);
    List<String> sent = Files.readAllLines(messages);
    Path output = folder.resolve("streamed");
    try (KafkaServer kafka = KafkaServer.start(data)) {
      try (TopicWriter writer = kafka.topic("segment", 1)) {
        for (int line = 0; line < sent.size(); line++) {
          for (int copies = line % 50 == 0 ? 2 : 1; copies > 0; copies--) {
            writer.send(sent.get(line).getBytes(UTF_8), Map.of());
          }
        }
        writer.flush();
      }
      CommandResult.of(
              List.of(
                  "analyze",
                  "--input=" + kafka.address("segment"),
                  "--format=segment",
                  "--output=" + output,
                  TABLES,
                  "--allowedLateness=2h",
                  "--stopAtEnd"))
          .summary();
    }
    assertThat(OutputFolder.of(output), hasSameTablesAs(analyze(messages)));
    assertThat(OutputFolder.of(output).counts(), hasEntry("duplicates", 60L));
  }

  @Test
  void theLakeLoadersParquetGivesWhatItsLinesGive() throws SQLException {
    Path lake = folder.resolve("lake");
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE MACRO entities(json, name, type) AS nullif(list_transform(
            list_filter(json_extract(json, '$.data[*]'), lambda e: contains(e ->> 'schema', '/' || name || '/')),
            lambda e: json_transform(e -> 'data', type)), [])""");
      statement.execute(
          """
          COPY (
            WITH loaded AS (
              SELECT COLUMNS(c -> c NOT LIKE 'unused%%' AND c NOT IN ('contexts', 'unstruct_event')),
                json_transform(unstruct_event::JSON -> '$.data.data', '{"type": "VARCHAR"}') AS unstruct_event_%1$s_snowplow_ecommerce_action_1,
                entities(contexts, 'product', '{"id": "VARCHAR", "price": "DECIMAL(9, 2)", "quantity": "BIGINT"}') AS products,
                entities(contexts, 'transaction', '{"transaction_id": "VARCHAR", "revenue": "DOUBLE", "currency": "VARCHAR"}') AS contexts_%1$s_transaction_1,
                entities(contexts, 'refund', '{"transaction_id": "VARCHAR", "refund_amount": "DOUBLE", "currency": "VARCHAR"}') AS contexts_%1$s_refund_1,
                [{_schema_version: '1-0-0', spider_or_robot: is_robot, reasons: ['a']}] AS contexts_com_iab_snowplow_spiders_and_robots_1
              FROM %2$s, (VALUES (false), (true)) robots(is_robot)
              WHERE NOT is_robot OR event = 'page_view')
            SELECT * EXCLUDE (products) REPLACE (derived_tstamp::TIMESTAMPTZ AS derived_tstamp),
              if(event_id < '8', products, NULL) AS contexts_%1$s_product_1,
              if(event_id < '8', NULL, products) AS contexts_%1$s_product_2
            FROM loaded
          ) TO %3$s (FORMAT parquet, PARTITION_BY event_name)"""
              .formatted(
                  "com_snowplowanalytics_snowplow_ecommerce",
                  SnowplowLines.table(enriched),
                  DuckDb.quote(lake)));
    }
    OutputFolder tables = analyze(lake, "--keep=event_name");

    assertAgrees(tables);
    assertThat(
        tables.counts().get("excluded"),
        is(snowplow.value("SELECT sum(page_views) FROM sessions")));
  }

  private static void assertAgrees(OutputFolder tables) {
    for (String query : QUERIES) {
      List<String> expected = lines(snowplow, query + " ORDER BY ALL");
      List<String> actual = lines(tables, query + " ORDER BY ALL");
      assertThat(query, expected, hasSize(greaterThan(50)));
      assertThat(query, actual, hasSize(expected.size()));
      for (int row = 0; row < expected.size(); row++) {
        assertThat(query, actual.get(row), is(expected.get(row)));
      }
    }
  }

  private static OutputFolder analyze(Path input, String... flags) {
    return CommandResult.output(
        "analyze",
        input,
        folder.resolve(input.getFileName() + ".out"),
        ObjectArrays.concat(flags, TABLES));
  }
}
