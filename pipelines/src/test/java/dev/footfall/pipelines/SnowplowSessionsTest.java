package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasEntry;

import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code analyze} on Snowplow's enriched events. */
class SnowplowSessionsTest {
  private static final String PLUGIN = "com.snowplowanalytics.snowplow.ecommerce/";

  @TempDir Path folder;
  private final List<String> rows = new ArrayList<>();

  @Test
  void sessionsAreTheDbtPackagesExceptWhereTheDocsSay() {
    Path web = SharedData.find("snowplow/web");
    // The cases use app_id for remarks.
    OutputFolder tables =
        CommandResult.output(
            "analyze",
            web.resolve("events.csv"),
            folder.resolve("out"),
            "--format=snowplow",
            "--account=web");
    String compared =
        """
        SELECT user_id, start_time = start_tstamp::TIMESTAMP AS starts, end_time = end_tstamp::TIMESTAMP AS ends,
          s.page_views = e.page_views::INT AS views, engaged_seconds = engaged_time_in_s::INT AS engaged
        FROM read_csv('%s', all_varchar = true) e LEFT JOIN sessions s ON source_session_id = domain_sessionid"""
            .formatted(web.resolve("expected_sessions.csv"));

    assertThat(
        lines(
            tables,
            "SELECT DISTINCT * FROM ("
                + compared
                + ") WHERE NOT coalesce(starts AND ends AND views AND engaged, false) ORDER BY ALL"),
        contains(
            "NULL domain_userid null null null null",
            "No edge cases false true true true",
            "Rotating domain_userid per session false false false true",
            "Rotating domain_userid per session false true false true",
            "Rotating domain_userid per session true false false true",
            "Unexpired session false false true true",
            "long session true false false true",
            "stray page ping false true true true"));
    assertThat(
        lines(
            tables,
            "SELECT count(*) FROM (" + compared + ") WHERE starts AND ends AND views AND engaged"),
        contains("12"));
  }

  @Test
  void aTransactionsTotalCountsOnceAndItsItemsAreItsLines() throws IOException {
    for (String time : List.of("10:00:00", "10:05:00")) {
      add(time, "transaction", "tr_orderid", "o1", "tr_total", "30.50", "tr_currency", "usd");
      add(
          time,
          "transaction_item",
          "ti_orderid",
          "o1",
          "ti_sku",
          "hat",
          "ti_price",
          "10",
          "ti_quantity",
          "2");
    }
    add(
        "11:00:00",
        "transaction_item",
        "ti_orderid",
        "o2",
        "ti_sku",
        "cap",
        "ti_price",
        "4",
        "ti_quantity",
        "1");
    OutputFolder tables = analyze();

    assertThat(
        lines(tables, "SELECT order_id, revenue FROM conversions ORDER BY 1"),
        contains("o1 30.5", "o2 4"));
    assertThat(
        lines(tables, "SELECT product_id, units, revenue FROM product_stats ORDER BY 1"),
        contains("cap 1 4", "hat 2 20"));
    assertThat(lines(tables, "SELECT orders, revenue FROM sessions"), contains("2 34.5"));
  }

  @Test
  void theEcommercePluginsEventsAreViewsOrdersAndRefunds() throws IOException {
    String hat = entity(PLUGIN + "product", "{'id':'hat','price':10,'quantity':2}");
    addAction("10:00:00", "product_view", hat);
    addAction(
        "10:01:00",
        "transaction",
        hat,
        entity(PLUGIN + "transaction", "{'transaction_id':'o','revenue':25}"));
    addAction(
        "15:00:00",
        "refund",
        entity(PLUGIN + "refund", "{'transaction_id':'o','refund_amount':5}"));
    OutputFolder tables = analyze();

    assertThat(lines(tables, "SELECT revenue FROM conversions ORDER BY 1"), contains("-5", "25"));
    assertThat(
        lines(tables, "SELECT product_id, views, conversions, revenue FROM product_stats"),
        contains("hat 1 1 20"));
  }

  @Test
  void pingsGiveEngagedTimeAndAreNoTouches() throws IOException {
    addOnPage("10:00:00", "page_view", "a");
    addOnPage("10:00:02", "page_view", "b");
    for (String time : List.of("10:00:11", "10:00:15", "10:00:21")) {
      addOnPage(time, "page_ping", "a");
    }
    addOnPage("10:00:31", "page_ping", "b");
    addOnPage("10:00:41", "page_ping", "a");
    add("10:01:00", "transaction", "tr_orderid", "o", "tr_total", "10");
    OutputFolder tables = analyze("--models=linear");

    assertThat(
        lines(tables, "SELECT page_views, engaged_seconds, campaign FROM sessions"),
        contains("2 30 a"));
    assertThat(
        lines(tables, "SELECT campaign, revenue FROM attribution ORDER BY 1"),
        contains("a 5", "b 5"));
  }

  @Test
  void aPageLeftOpenIsNoNewTouchWhenAFlagNamesItsColumn() throws IOException {
    add("10:00:00", "page_view", "mkt_source", "a");
    add("10:01:00", "page_view", "mkt_source", "b");
    add("10:02:00", "page_ping", "mkt_source", "a");
    add("11:00:00", "transaction", "mkt_source", "b", "tr_orderid", "o", "tr_total", "10");

    assertThat(
        lines(
            analyze("--models=linear", "--channelFrom=mkt_source"),
            "SELECT channel, revenue FROM attribution ORDER BY 1"),
        contains("a 5", "b 5"));
  }

  @Test
  void knownReferrersAreNamedAndInsideOnesAreNoTouches() throws IOException {
    add("10:00:00", "page_view", "page_referrer", "https://blog.example/hats");
    add("10:01:00", "page_view", "page_referrer", "https://www.google.co.uk/search?q=hats");
    add(
        "10:02:00",
        "page_view",
        "page_referrer",
        "https://pay.example/",
        "refr_medium",
        "internal");
    add("10:03:00", "struct", "se_action", "sign up");

    assertThat(
        lines(
            analyze("--touches=referrer", "--models=linear", "--goal=sign up"),
            "SELECT channel, source FROM attribution ORDER BY 1"),
        contains("referral blog.example", "search google"));
  }

  @Test
  void everyRowIsKeptDroppedAsACopyExcludedOrRejected() throws IOException {
    add("10:00:00", "page_view", "event_id", "e", "event_fingerprint", "f", "geo_city", "Lyon");
    add("10:00:01", "page_view", "event_id", "e", "event_fingerprint", "f", "page_title", "other");
    add("10:00:02", "page_view", "event_id", "e", "event_fingerprint", "g");
    add("10:00:03", "page_view", "useragent", "Googlebot/2.1");
    add(
        "10:00:04",
        "page_view",
        "derived_contexts",
        wrap(entity("com.iab.snowplow/spiders_and_robots", "{'spiderOrRobot':true}")));
    add("10:00:05", "transaction", "tr_total", "ten");
    add("10:00:06", "page_view", "contexts", "{web_page");
    add("25:00:00", "page_view");
    rows.add("too\tshort");
    OutputFolder tables = analyze("--excludeBots", "--keep=GEO_CITY");

    assertThat(
        tables.counts(),
        allOf(hasEntry("kept", 2L), hasEntry("duplicates", 1L), hasEntry("excluded", 2L)));
    assertThat(
        lines(tables, "SELECT line, reason FROM rejects ORDER BY 1"),
        contains("6 bad_number", "7 malformed", "8 bad_time", "9 short_row"));
    assertThat(lines(tables, "SELECT geo_city FROM sessions"), contains("Lyon"));
  }

  @Test
  void anExportIsReadUnderItsOwnSpellings() throws IOException {
    Path export =
        Files.write(
            folder.resolve("export.csv"),
            List.of(
                "Derived Tstamp ,Event,Domain Userid,Mkt Campaign,Mkt Medium",
                "01/03/2026 10:00,page_view,ann,\\N,email"));

    CommandResult run =
        CommandResult.of(
            "analyze",
            export,
            folder.resolve("out"),
            "--format=snowplow",
            "--timeFormat=dd/MM/yyyy HH:mm",
            "--excludeBots");

    assertThat(run.err(), containsString("tr_total, useragent"));
    assertThat(
        lines(
            OutputFolder.of(folder.resolve("out")),
            "SELECT visitor_id, month(event_time), campaign, channel FROM events"),
        contains("ann 3 null email"));
  }

  @Test
  void anAppsVisitorAndSessionAreInItsEntityAndAScreenIsAPage() throws IOException {
    String session =
        entity(
            "com.snowplowanalytics.snowplow/client_session",
            "{'userId':'phone','sessionId':'visit'}");
    for (String screen : List.of("Home", "Cart")) {
      String view = entity("com.snowplowanalytics.mobile/screen_view", "{'name':'" + screen + "'}");
      add(
          "10:0" + rows.size() + ":00",
          "unstruct",
          "domain_userid",
          "",
          "domain_sessionid",
          "",
          "useragent",
          "okhttp/4.12.0",
          "unstruct_event",
          "{\"data\":" + view + "}",
          "contexts",
          wrap(session),
          "derived_contexts",
          wrap(entity("com.iab.snowplow/spiders_and_robots", "{'spiderOrRobot':true}")));
    }
    assertThat(
        lines(
            analyze(),
            "SELECT visitor_id, source_session_id, page_views, duration_seconds, exit_page FROM sessions"),
        contains("phone visit 2 60 Cart"));
  }

  @Test
  void aRefundOfNoAmountIsNoOrder() throws IOException {
    addAction("10:00:00", "refund");
    addAction("10:01:00", "refund", entity(PLUGIN + "refund", "{'transaction_id':'o1'}"));
    addAction(
        "10:02:00",
        "refund",
        entity(PLUGIN + "refund", "{'transaction_id':'o2','refund_amount':-4}"));
    assertThat(
        lines(analyze(), "SELECT order_id, revenue, is_refund FROM conversions"),
        contains("o2 -4 true"));
  }

  @Test
  void anOrderUnderAPlaceholderCountsItsMoneyOnce() throws IOException {
    for (String time : List.of("10:00:00", "10:05:00")) {
      add(time, "transaction", "tr_orderid", "undefined", "tr_total", "10");
      add(time, "transaction_item", "ti_orderid", "undefined", "ti_price", "10");
    }
    assertThat(
        lines(analyze(), "SELECT order_id, revenue FROM conversions"),
        contains("null 10", "null 10"));
  }

  @Test
  void linesThatWereSavedWithQuotesAreRead() throws IOException {
    addAction(
        "10:00:00",
        "transaction",
        entity(PLUGIN + "transaction", "{'transaction_id':'o','revenue':9}"));
    rows.replaceAll(row -> row.replace("\"", "\"\"").replaceAll("\\{[^\t]*", "\"$0\""));
    assertThat(lines(analyze(), "SELECT order_id, revenue FROM conversions"), contains("o 9"));
  }

  private OutputFolder analyze(String... flags) throws IOException {
    return CommandResult.output(
        "analyze", Files.write(folder.resolve("part-0.tsv"), rows), folder.resolve("out"), flags);
  }

  private void addOnPage(String time, String event, String page) {
    add(
        time,
        event,
        "mkt_campaign",
        page,
        "contexts",
        wrap(entity("com.snowplowanalytics.snowplow/web_page", "{'id':'" + page + "'}")));
  }

  private void addAction(String time, String type, String... contexts) {
    String action = entity(PLUGIN + "snowplow_ecommerce_action", "{'type':'" + type + "'}");
    add(
        time,
        "unstruct",
        "unstruct_event",
        "{\"data\":" + action + "}",
        "contexts",
        wrap(contexts));
  }

  private static String entity(String schema, String data) {
    return ("{'schema':'iglu:" + schema + "/jsonschema/1-0-0','data':" + data + "}")
        .replace('\'', '"');
  }

  private static String wrap(String... entities) {
    return "{\"data\":[" + String.join(",", entities) + "]}";
  }

  private void add(String time, String event, String... more) {
    Map<String, String> cells =
        new HashMap<>(
            Map.of(
                "platform",
                "web",
                "event",
                event,
                "event_id",
                "e" + rows.size(),
                "derived_tstamp",
                "2026-03-01 " + time + ".000",
                "domain_userid",
                "ann",
                "domain_sessionid",
                "s",
                "page_url",
                "https://shop.example/"));
    for (int at = 0; at < more.length; at += 2) {
      cells.put(more[at], more[at + 1]);
    }
    rows.add(
        EnrichedColumns.NAMES.stream()
            .map(name -> cells.getOrDefault(name, ""))
            .collect(Collectors.joining("\t")));
  }
}
