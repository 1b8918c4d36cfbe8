package dev.footfall.testing;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TrafficTest {
  static List<Traffic> flavours() {
    return List.of(
        Traffic.adobe(),
        Traffic.adobe().withFirstDay(LocalDate.of(2026, 10, 31)),
        Traffic.adobe().withOneVisitor(),
        Traffic.adobe().withoutMarketingChannels(),
        Traffic.table(),
        Traffic.table().withOneVisitor());
  }

  @ParameterizedTest
  @MethodSource("flavours")
  void theSeedFixesTheRows(Traffic traffic) {
    assertThat(traffic.withSeed(7).rows(), is(traffic.withSeed(7).rows()));
    assertThat(traffic.withSeed(7).rows(), not(traffic.withSeed(8).rows()));
  }

  @ParameterizedTest
  @MethodSource("flavours")
  void makesExactlyTheRowsAskedFor(Traffic traffic) {
    for (int hits : new int[] {0, 1, 2, 17, 1_001}) {
      assertThat(traffic.withHits(hits).rows(), hasSize(hits));
    }
  }

  @ParameterizedTest
  @MethodSource("flavours")
  void aDayMadeAloneIsThatDayOfTheWhole(Traffic traffic) {
    List<List<Row>> days = new ArrayList<>(Rows.byDay(traffic).values());
    assertThat(days, hasSize(3));
    for (int day = 0; day < 3; day++) {
      List<Row> alone = new ArrayList<>();
      traffic.day(day).forEach(alone::add);
      assertThat(alone, is(days.get(day)));
    }
  }

  @Test
  void adobeVisitsAreLongReturnAndCrossMidnight() {
    List<Row> rows = Traffic.adobe().rows();
    Collection<List<Row>> visits =
        rows.stream()
            .collect(groupingBy(row -> row.get("post_visid_low") + row.get("visit_start_time_gmt")))
            .values();
    assertThat(visits, hasItem(hasSize(greaterThan(10))));
    assertThat(visits.stream().map(visit -> Rows.byDay(visit).size()).toList(), hasItem(2));
    assertThat(
        values(rows, "post_visid_low"),
        hasSize(both(greaterThan(100)).and(lessThan(visits.size()))));
    assertThat(rows.get(0).localTime(UTC).toInstant(UTC), not(rows.get(0).time()));
  }

  @Test
  void adobeTrafficHasEveryKindOfHitToLeaveOut() {
    List<Row> rows = Traffic.adobe().withHits(10_000).rows();
    assertThat(values(rows, "exclude_hit"), hasItems("0", "4"));
    assertThat(values(rows, "hit_source"), hasItems("1", "5", "7", "8", "9"));
    assertThat(values(rows, "customer_perspective"), hasItems("0", "1"));
    assertThat(values(rows, "duplicate_purchase"), hasItems("0", "1"));
    assertThat(Set.copyOf(rows), hasSize(lessThan(rows.size())));
  }

  @Test
  void tableTrafficHasEveryKindAndGaps() {
    List<Row> rows = Traffic.table().rows();
    assertThat(
        Oracle.of(rows).table("events").stream().map(event -> event.get("kind")).collect(toSet()),
        containsInAnyOrder(
            "page_view", "product_view", "ping", "impression", "click", "conversion", "other"));
    assertThat(values(rows, "kind"), hasItems("", "conversion", "purchase"));
    assertThat(values(rows, "visitor_id"), hasItems("", "undefined"));
    assertThat(values(rows, "event_id"), hasItem(""));
    assertThat(values(rows, "quantity"), hasItem("-1"));
  }

  @Test
  void aShopHasNamedChannelsPaymentSitesRobotsAndRefundsOnLaterDays() {
    for (Traffic shop : List.of(Traffic.table(), Traffic.adobe().withoutMarketingChannels())) {
      List<Row> rows = shop.withHits(14_000).withDays(14).rows();
      Oracle oracle = Oracle.of(rows);
      assertThat(
          oracle.table("sessions").stream().map(row -> row.get("channel_group")).collect(toSet()),
          hasItems("Direct", "Paid Search", "Organic Search", "Paid Social", "Email", "Referral"));
      assertThat(
          values(rows, rows.get(0).source() == Row.Source.ADOBE ? "post_referrer" : "referrer"),
          hasItems("https://www.paypal.com/", "https://secure.bank.example/3ds"));
      assertThat(oracle.counts().get("excluded"), greaterThan(100L));
      Map<Object, Set<Object>> daysOfOrders = new HashMap<>();
      for (Map<String, Object> row : oracle.table("conversions")) {
        if (row.get("order_id") != null) {
          daysOfOrders
              .computeIfAbsent(row.get("order_id"), id -> new HashSet<>())
              .add(row.get("date"));
        }
      }
      assertThat(daysOfOrders.values(), hasItem(hasSize(3)));
    }
  }

  @Test
  void onlyASuiteWithMarketingChannelsHasTheirIds() {
    assertThat(values(Traffic.adobe().rows(), "va_closer_id"), hasItems("1", "2", "3", "4", "5"));
    assertThat(
        values(Traffic.adobe().withoutMarketingChannels().rows(), "va_closer_id"), is(Set.of("0")));
  }

  @Test
  void oneVisitorOwnsEveryRow() {
    assertThat(values(Traffic.adobe().withOneVisitor().rows(), "post_visid_low"), hasSize(1));
    assertThat(values(Traffic.table().withOneVisitor().rows(), "visitor_id"), hasSize(1));
  }

  @Test
  void cuttingKeepsEveryRowInOrder() {
    List<Row> rows = Rows.shuffle(Traffic.table().withHits(50).rows(), 3);
    List<List<Row>> pieces = Rows.cut(rows, 7, 3);
    assertThat(pieces, hasSize(7));
    assertThat(pieces, everyItem(not(empty())));
    assertThat(pieces.stream().flatMap(List::stream).toList(), is(rows));
  }

  private static Set<String> values(List<Row> rows, String column) {
    return rows.stream().map(row -> row.columns().getOrDefault(column, "")).collect(toSet());
  }
}
