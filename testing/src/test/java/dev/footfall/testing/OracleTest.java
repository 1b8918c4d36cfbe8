package dev.footfall.testing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingDouble;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OracleTest {
  private static final Instant START = Instant.parse("2026-09-15T12:00:00Z");
  private static final int DAY = 24 * 60;

  @ParameterizedTest
  @CsvSource({
    "first_touch,   session, 0,    0,    50,    0",
    "first_touch,   visitor, 50,   0,    0,     0",
    "last_touch,    visitor, 0,    0,    0,     50",
    "linear,        session, 0,    0,    25,    25",
    "linear,        visitor, 12.5, 12.5, 12.5,  12.5",
    "j_shaped,      visitor, 10,   5,    5,     30",
    "j_shaped,      session, 0,    0,    12.5,  37.5",
    "time_decay,    visitor, 6.92, 9.32, 16.88, 16.88",
    "u_shaped,      visitor, 20,   5,    5,     20",
    "inverse_j,     visitor, 30,   5,    5,     10",
    "participation, visitor, 50,   50,   50,    50"
  })
  void givesAdobesWorkedExample(
      String model, String container, double search, double social, double email, double display) {
    Instant lastVisit = minute(9 * DAY);
    List<Row> hits =
        List.of(
            tracked(Row.hit("1:2", START), "search"),
            tracked(Row.hit("1:2", minute(3 * DAY)).inVisit(2, minute(3 * DAY), 1), "social"),
            tracked(Row.hit("1:2", lastVisit).inVisit(3, lastVisit, 1), "email"),
            tracked(Row.hit("1:2", lastVisit).inVisit(3, lastVisit, 2), "display"),
            Row.hit("1:2", lastVisit)
                .inVisit(3, lastVisit, 10)
                .with("post_campaign", "display")
                .with("post_event_list", "1")
                .with("post_product_list", ";a;2;30,;b;1;20"));
    Oracle oracle = Oracle.of(hits).withModels(model);
    Map<Object, Double> credit =
        revenueBy("campaign", container.equals("session") ? oracle.withSessionLookback() : oracle);
    assertThat(credit.getOrDefault("search", 0.0), closeTo(search, 0.005));
    assertThat(credit.getOrDefault("social", 0.0), closeTo(social, 0.005));
    assertThat(credit.getOrDefault("email", 0.0), closeTo(email, 0.005));
    assertThat(credit.getOrDefault("display", 0.0), closeTo(display, 0.005));
  }

  @ParameterizedTest
  @CsvSource({
    "I0 K1 I2 V3,       click K1",
    "I0 K1 V2 I3 V4 V5, click K1; view I3; null null",
    "K0 I20 V31,        view I20",
    "I0 V30,            view I0",
    "V0 I1,             null null",
    "V0 K0,             click K0"
  })
  void triggersAsTheTableSays(String steps, String triggers) {
    Map<Character, String> kinds = Map.of('I', "impression", 'K', "click", 'V', "conversion");
    List<Row> rows = new ArrayList<>();
    for (String step : steps.split(" ")) {
      Row row = event(Integer.parseInt(step.substring(1)) * DAY);
      rows.add(row.with("kind", kinds.get(step.charAt(0))).with("campaign", step));
    }
    List<String> found =
        show(Oracle.of(rows).withKeepCase(), "conversions", "trigger", "trigger_campaign");
    assertThat(String.join("; ", found), is(triggers));
  }

  @Test
  void onlyASilenceLongerThanTheGapEndsASession() {
    Oracle oracle =
        Oracle.of(List.of(event(0), event(30), event(61), event(62).with("kind", "ping")));
    assertThat(show(oracle, "sessions", "events", "is_bounce"), contains("2 false", "2 true"));
    assertThat(oracle.withSessionGap(Duration.ofMinutes(31)).table("sessions"), hasSize(1));
  }

  @Test
  void sourceSessionsMayOverlap() {
    Oracle oracle =
        Oracle.of(
            List.of(
                event(0).with("session_id", "a"),
                event(1).with("session_id", "b"),
                event(DAY).with("session_id", "a")));
    assertThat(show(oracle, "sessions", "source_session_id", "events"), contains("a 2", "b 1"));
    assertThat(show(oracle, "daily", "sessions", "active_sessions"), contains("2 2", "0 1"));
    assertThat(show(oracle.withSessionsByGap(), "sessions", "events"), contains("2", "1"));
  }

  @Test
  void theDuplicateWindowRunsFromTheLastKeptCopy() {
    Oracle oracle =
        Oracle.of(Stream.of(0, 60, 61).map(m -> event(m).with("event_id", "e")).toList());
    assertThat(show(oracle, "events", "event_time"), contains("" + minute(0), "" + minute(61)));
    assertThat(oracle.counts().get("duplicates"), is(1L));
  }

  @Test
  void reloadedReceiptsAddNothingAndRefundsNetRevenue() {
    Oracle oracle =
        Oracle.of(
            List.of(
                line(0, "o", "hat", 1),
                line(0, "o", "hat", 1),
                line(5, "o", "hat", 1),
                line(30, "o", "bag", 1),
                line(31, "o", "coat", 1),
                line(40, "r", "hat", -1)));
    assertThat(show(oracle, "items", "product_id"), contains("hat", "hat", "bag", "coat", "hat"));
    assertThat(
        show(oracle, "daily", "events", "orders", "units", "revenue"),
        contains("6 1 3.000000 30.000000"));
  }

  @Test
  void aRepeatedTouchCountsOnceAndADirectVisitNever() {
    Oracle oracle =
        Oracle.of(
            List.of(
                event(0).with("campaign", "a"),
                event(25).with("campaign", "a"),
                event(50).with("campaign", "a"),
                event(51).with("page_url", "https://shop.example/?utm_campaign=b+c"),
                event(52).with("channel", "(direct)"),
                arrival(53, "", "https://www.bing.com/x"),
                line(54, "o", "hat", 3)));
    oracle = oracle.withModels("linear");
    assertThat(revenueBy("campaign", oracle.withTouches()), is(Map.of("a", 15.0, "b c", 15.0)));
    assertThat(
        show(oracle, "attribution", "campaign", "source", "revenue"),
        contains("a null 10.0", "b c null 10.0", "null bing 10.0"));
  }

  @ParameterizedTest
  @CsvSource({
    "?gclid=1,                             https://www.google.com/,   google cpc null Paid Search",
    "?utm_campaign=Brand&msclkid=1,        ,                          bing cpc brand Paid Search",
    "?utm_source=Awin,                     https://deals.example/,    awin referral null Referral",
    "?utm_medium=Email&utm_campaign=shop,  ,                          null email shop Organic Shopping",
    "?utm_source=flyer&utm_medium=print,   ,                          flyer print null Unassigned",
    "?fbclid=1,                            https://l.facebook.com/,   facebook social null Organic Social",
    "'',                                   https://mail.google.com/,  gmail email null Email",
    "'',                                   https://www.News.example/, news.example referral null Referral",
    "'',                                   https://pay.shop.example/, null null null Direct",
    "'',                                   https://www.paypal.com/,   null null null Direct",
    "?utm_source=(direct)&utm_medium=none, ,                          null null null Direct"
  })
  void namesAnArrival(String query, String referrer, String touch) {
    Oracle oracle = Oracle.of(List.of(arrival(0, query, referrer)));
    assertThat(
        show(oracle, "sessions", "source", "channel", "campaign", "channel_group"),
        contains(touch));
  }

  @Test
  void anUnlistedSiteIsATouchOnlyAfterTheGap() {
    String bank = "https://bank.example/";
    Oracle oracle = Oracle.of(List.of(event(0), arrival(30, "", bank), arrival(61, "", bank)));
    assertThat(show(oracle, "touches", "event_time"), contains("" + minute(61)));
    assertThat(oracle.withIgnoredReferrers("bank.example").table("touches"), hasSize(0));
  }

  @Test
  void equalRefundsCountUntilTheOrderIsSpentAndTakeBackItsCredit() {
    Oracle oracle =
        Oracle.of(
                List.of(
                    arrival(0, "?gclid=1", null),
                    line(1, "o", "hat", 2),
                    arrival(DAY, "", "https://www.bing.com/"),
                    line(2 * DAY, "o", "hat", -1),
                    line(3 * DAY, "o", "hat", 1).with("kind", "Order Refunded"),
                    line(4 * DAY, "o", "hat", -1)))
            .withModels("last_touch");
    assertThat(
        show(oracle, "attribution", "source", "weight", "revenue"),
        contains("google 1.0 20.0", "google 0.0 -10.0", "google 0.0 -10.0"));
    assertThat(show(oracle, "daily", "visitors"), everyItem(is("1")));
    assertThat(show(oracle, "daily", "sessions"), contains("1", "1", "0", "0", "0"));
    assertThat(
        show(oracle.withRefundWindow(Duration.ofDays(2)), "conversions", "is_amendment", "source"),
        contains("false google", "true google", "false null"));
  }

  @Test
  void aCampaignsCostGoesToItsPaidRowsByTheirSessions() {
    List<Row> rows = new ArrayList<>();
    for (String tag : List.of("gclid=1", "gclid=2", "msclkid=3", "utm_medium=email")) {
      rows.add(arrival(0, "?utm_campaign=a&" + tag, null).with("visitor_id", tag));
    }
    Row ad = event(0).with("kind", "impression").with("channel", "display").with("cost", 3);
    rows.addAll(List.of(ad.with("campaign", "A"), ad.with("campaign", "b")));
    assertThat(
        show(Oracle.of(rows), "channels", "channel_group", "source", "campaign", "cost"),
        containsInAnyOrder(
            "Paid Search google a 2.000000",
            "Paid Search bing a 1.000000",
            "Email null a 0.000000",
            "Display null b 3.000000"));
  }

  @Test
  void placeholdersAreNoIdsAndARobotsOrderStays() {
    String robot = "Googlebot/2.1";
    Oracle oracle =
        Oracle.of(
            List.of(
                event(0).with("visitor_id", "Undefined"),
                event(1).with("user_agent", robot),
                line(2, "null", "hat", 1).with("user_agent", robot),
                line(3, "null", "hat", 1)));
    assertThat(show(oracle, "daily", "events", "visitors", "orders"), contains("3 1 2"));
    assertThat(show(oracle.withBots(), "daily", "events"), contains("4"));
  }

  @Test
  void readsAdobesListsAndExclusions() {
    Row purchase =
        Row.hit("1:2", START)
            .inSuiteZone(ZoneId.of("Asia/Tokyo"))
            .with("browser", "912")
            .with("post_event_list", "1,211")
            .with("post_product_list", "x^;y;a^,b^^;2;30;211=1.5,;c;1;5;211=2");
    Row reload = purchase.inVisit(1, START, 2).with("post_event_list", "1");
    Oracle oracle =
        Oracle.of(
                List.of(
                    purchase,
                    reload.with("duplicate_purchase", 1),
                    purchase.with("exclude_hit", 4)))
            .withMetrics("event12")
            .withGoal("event12")
            .withKeep("browser");
    assertThat(show(oracle, "items", "product_id"), contains("a,b^", "c"));
    assertThat(show(oracle, "hourly", "hour", "events", "orders"), contains("21 2 1"));
    assertThat(show(oracle, "sessions", "event12", "browser"), contains("3.500000 Safari 18"));
    assertThat(
        show(oracle, "conversions", "goal", "revenue"),
        containsInAnyOrder("null 35.000000", "event12 0.000000"));
  }

  @Test
  void everyModelAddsUpToTheRevenueOfGeneratedTraffic() {
    for (Traffic traffic : List.of(Traffic.adobe(), Traffic.table())) {
      Oracle oracle = Oracle.of(Rows.shuffle(traffic.rows(), 1));
      double revenue = oracle.table("daily").stream().mapToDouble(OracleTest::revenue).sum();
      assertThat(revenueBy("model", oracle).values(), hasSize(7));
      assertThat(revenueBy("model", oracle).values(), everyItem(closeTo(revenue, 1e-6)));
    }
  }

  @Test
  void givesItsSettingsAsFlags() {
    Oracle oracle = Oracle.of(List.of()).withLookback(Duration.ofDays(2)).withTouches("referrer");
    assertThat(oracle.flags(), contains("--lookback=PT48H", "--touches=campaign,referrer"));
  }

  private static Instant minute(int minute) {
    return START.plusSeconds(60L * minute);
  }

  private static Row event(int minute) {
    return Row.event("ann", minute(minute));
  }

  private static Row arrival(int minute, String query, String referrer) {
    return event(minute)
        .with("page_url", "https://shop.example/" + query)
        .with("referrer", referrer);
  }

  private static Row line(int minute, String order, String product, int quantity) {
    return event(minute)
        .with("order_id", order)
        .with("product_id", product)
        .with("quantity", quantity)
        .with("unit_price", 10);
  }

  private static Row tracked(Row hit, String code) {
    return hit.with("post_event_list", "20").with("post_campaign", code);
  }

  private static double revenue(Map<String, Object> row) {
    return ((Number) row.get("revenue")).doubleValue();
  }

  private static Map<Object, Double> revenueBy(String column, Oracle oracle) {
    return oracle.table("attribution").stream()
        .collect(groupingBy(row -> row.get(column), summingDouble(OracleTest::revenue)));
  }

  private static List<String> show(Oracle oracle, String table, String... columns) {
    return oracle.table(table).stream()
        .map(row -> Stream.of(columns).map(name -> "" + row.get(name)).collect(joining(" ")))
        .toList();
  }
}
