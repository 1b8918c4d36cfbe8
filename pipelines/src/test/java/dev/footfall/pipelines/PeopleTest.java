package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.TableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Orders and people in examples whose answers are plain without the oracle. */
class PeopleTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final String ORDERS =
      "SELECT order_id, count(*) FILTER (NOT is_amendment), sum(revenue), any_value(visitor_id), any_value(campaign) FROM conversions GROUP BY 1 ORDER BY 1";

  @TempDir Path folder;

  @Test
  void anOrderCountsOnceWhoeverSendsItsRows() throws IOException {
    CommandResult run =
        analyze(
            """
            visitor_id,user_id,event_time,campaign,order_id,product_id,quantity,revenue
            a,,2026-03-01T09:00:00Z,tents,,,,
            a,,2026-03-01T09:10:00Z,,refunded,peg,4,80
            office,clerk,2026-03-04T09:00:00Z,,refunded,peg,-1,-20
            ,,2026-03-05T09:00:00Z,,refunded,peg,-1,-20
            b,,2026-03-01T09:00:00Z,,extended,peg,1,20
            b,,2026-03-01T13:00:00Z,,extended,rope,1,9
            c,,2026-03-01T09:00:00Z,,cancelled,peg,1,20
            c,,2026-03-01T09:02:00Z,,cancelled,peg,-1,-20
            d,,2026-03-01T09:00:00Z,,paid later,,,
            d,,2026-03-01T11:00:00Z,,paid later,,,35
            e,,2026-03-01T09:00:00Z,stoves,server last,,,60
            ,,2026-03-02T09:00:00Z,,server last,,,60
            ,,2026-03-01T09:00:00Z,,server first,,,70
            f,,2026-03-01T09:00:03Z,stoves,server first,,,70
            g,gil,2026-03-01T09:00:00Z,,two screens,,,15
            h,gil,2026-03-01T09:25:00Z,,two screens,,,15
            g,gil,2026-03-01T09:26:00Z,,two screens,,,15
            """);
    assertThat(
        lines(tables(), ORDERS),
        contains(
            "cancelled 1 0 c null",
            "extended 1 29 b null",
            "paid later 1 35 d null",
            "refunded 1 40 a tents",
            "server first 1 70 f stoves",
            "server last 1 60 e stoves",
            "two screens 1 15 g null"));
    assertThat(lines(tables(), "SELECT sum(orders), sum(revenue) FROM daily"), contains("7 249"));
    assertThat(
        lines(tables(), "SELECT orders FROM sessions WHERE visitor_id = 'h'"), contains("0"));
    assertThat(lines(tables(), "SELECT DISTINCT user_id FROM identities"), contains("gil"));
    assertThat(figure("copied_revenue"), is(145));
    assertThat(figure("reloaded_revenue"), is(15));
    assertThat(run.summary(), containsString("145.00"));
  }

  @Test
  void aClickOnOneDeviceEarnsTheOrderOnAnotherWhereverTheRunsEnd() throws IOException {
    Row order = Row.event("laptop", NOON.plusSeconds(2 * 86_400)).with("order_id", "1");
    List<Row> rows =
        List.of(
            Row.event("phone", NOON).with("kind", "click").with("campaign", "tents"),
            Row.event("phone", NOON.plusSeconds(86_400)).with("user_id", "ann"),
            order.with("user_id", "ann").with("revenue", 90),
            Row.event(null, NOON.plusSeconds(3 * 86_400)).with("order_id", "1").with("revenue", 90),
            Row.event(null, NOON.plusSeconds(4 * 86_400))
                .with("order_id", "1")
                .with("revenue", -30));
    Path file = TableFile.csv().write(folder.resolve("rows.csv"), rows);
    OutputFolder once = CommandResult.output("analyze", file, folder.resolve("once"));
    DailyFolder daily = DailyFolder.in(folder);
    daily.runEach(Rows.byDay(rows).values(), "--allowedLateness=0s");

    String credit = "SELECT person_id, campaign, trigger, revenue FROM conversions ORDER BY date";
    assertThat(lines(once, credit), contains("ann tents click 90", "ann tents click -30"));
    assertThat(daily.tables(), hasSameTablesAs(once));
    assertThat(figure("cross_device_revenue"), is(60));
    assertThat(figure("people_on_several_devices"), is(1));
    assertThat(
        lines(
            CommandResult.output("analyze", file, folder.resolve("alone"), "--attributeBy=visitor"),
            credit),
        contains("ann null null 90", "ann null null -30"));
  }

  /** Adobe's example of field-based stitching, with an order on each row to show whose it is. */
  @Test
  void everyDeviceGoesToThePersonOfAdobesReplay() throws IOException {
    StringBuilder rows = new StringBuilder("visitor_id,user_id,event_time,order_id,revenue\n");
    for (String row :
        List.of(
            "246,,01",
            "246,Bob,02",
            "246,Bob,03",
            "246,,04",
            "246,Bob,05",
            "246,,06",
            "246,Bob,07",
            "3579,,03",
            "3579,,09",
            "81911,,02",
            "81911,Bob,05",
            "81911,,12")) {
      rows.append(row.replaceFirst("(\\d\\d)$", "2026-03-01T12:$1:00Z,o" + rows.length() + ",1\n"));
    }
    analyze(rows.toString());
    String people = "SELECT visitor_id, person_id, count(*) FROM %s GROUP BY ALL ORDER BY ALL";
    assertThat(
        lines(tables(), people.formatted("conversions")),
        contains("246 Bob 7", "3579 3579 2", "81911 Bob 3"));
    assertThat(
        lines(tables(), people.formatted("sessions")),
        contains("246 Bob 1", "3579 3579 1", "81911 Bob 1"));
  }

  /** Adobe's example of a shared device: Ryan has the first four events, and Cassidy two. */
  @Test
  void onASharedDeviceEachOrderHasItsOwnBuyerAndTouches() throws IOException {
    analyze(
        """
        visitor_id,user_id,event_time,campaign,order_id,revenue
        tablet,,2026-03-01T12:01:00Z,first,,
        tablet,,2026-03-01T12:02:00Z,second,,
        tablet,Ryan,2026-03-01T12:03:00Z,,1,10
        tablet,,2026-03-01T12:07:00Z,fourth,,
        tablet,Cassidy,2026-03-01T12:08:00Z,,2,20
        tablet,,2026-03-02T12:00:00Z,sixth,,
        phone,Ryan,2026-03-03T12:00:00Z,,3,30
        laptop,Cassidy,2026-03-03T12:00:00Z,,4,40
        """);
    assertThat(
        lines(
            tables(),
            "SELECT order_id, a.person_id, string_agg(a.campaign, '+' ORDER BY a.campaign) FROM attribution a"
                + " JOIN conversions USING (conversion_id) WHERE model = 'linear' GROUP BY ALL ORDER BY 1"),
        contains(
            "1 Ryan first+second",
            "2 Cassidy null",
            "3 Ryan first+fourth+second",
            "4 Cassidy sixth"));
    assertThat(
        lines(
            tables(),
            "SELECT user_id FROM identities WHERE visitor_id = 'tablet' ORDER BY event_time"),
        contains("Ryan", "Cassidy"));
  }

  @Test
  void aUserOnOverAHundredDevicesLinksNoMoreOfThem() throws IOException {
    List<Row> rows = new ArrayList<>();
    for (int device = 1; device <= 103; device++) {
      Row visit = Row.event("d" + device, NOON.plusSeconds(device)).with("user_id", "tester");
      rows.add(visit.with("campaign", "c" + device));
      if (device == 1 || device == 103) {
        rows.add(
            visit
                .with("event_time", NOON.plusSeconds(600))
                .with("order_id", device)
                .with("revenue", 5));
      }
    }
    assertThat(analyze(rows).err(), containsString("over 100 devices"));
    assertThat(
        lines(tables(), "SELECT person_id, campaign FROM conversions ORDER BY order_id"),
        contains("tester c100", "d103 c103"));
    assertThat(figure("crowded_user_ids"), is(1));
    assertThat(tables(), agreesWith(Oracle.of(rows)));
  }

  @Test
  void anOrderIdOnOverAHundredVisitorsIsReportedAndLosesNoRevenue() throws IOException {
    List<Row> rows = new ArrayList<>();
    for (int i = 1; i <= 150; i++) {
      rows.add(
          Row.event("v" + i, NOON.plusSeconds(i)).with("order_id", "{{id}}").with("revenue", i));
    }
    assertThat(analyze(rows).err(), containsString("cannot name one order"));
    assertThat(lines(tables(), "SELECT orders, revenue FROM daily"), contains("150 11325"));
    assertThat(figure("crowded_order_ids"), is(1));
    assertThat(tables(), agreesWith(Oracle.of(rows)));
  }

  @Test
  void aRefundOfNoOrderAndAnIdOfTwoOrdersAreReported() throws IOException {
    CommandResult run =
        analyze(
            """
            visitor_id,event_time,campaign,order_id,revenue
            a,2026-03-01T09:00:00Z,tents,1,50
            b,2026-03-01T10:00:00Z,,1,55
            a,2026-03-01T11:00:00Z,,2,-8
            """);
    assertThat(run.err(), containsString("found no order"));
    assertThat(run.err(), containsString("different revenue"));
    assertThat(
        lines(tables(), "SELECT campaign, revenue FROM conversions ORDER BY event_time"),
        contains("tents 50", "null 55", "null -8"));
    assertThat(figure("refunds_without_order"), is(1));
    assertThat(figure("conflicting_orders"), is(1));
  }

  private CommandResult analyze(String csv) throws IOException {
    return analyze(Files.writeString(folder.resolve("rows.csv"), csv));
  }

  private CommandResult analyze(List<Row> rows) throws IOException {
    return analyze(TableFile.csv().write(folder.resolve("rows.csv"), rows));
  }

  private CommandResult analyze(Path file) {
    CommandResult run = CommandResult.of("analyze", file, tables().path());
    run.summary();
    return run;
  }

  private OutputFolder tables() {
    return OutputFolder.of(folder.resolve("out"));
  }

  private int figure(String name) {
    JsonNode manifest = Iterables.getLast(tables().manifests());
    return manifest.path("figures").path("default").path(name).asInt();
  }
}
