package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hand-built hits whose answers come from Adobe's documentation. */
class AdobeRulesTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final String REVENUE_BY_MODEL =
      "SELECT model, string_agg(campaign || '=' || revenue::DECIMAL(9, 2), ' ' ORDER BY campaign)"
          + " FROM attribution GROUP BY 1";

  @TempDir Path in;
  @TempDir Path out;

  private OutputFolder analyze(List<Row> hits, String... flags) throws IOException {
    AdobeFeed.create().write(in, hits);
    return CommandResult.output("analyze", in, out, flags);
  }

  private static Row touch(String time, int visit, int position, String code) {
    Instant at = Instant.parse(time);
    return Row.hit("1:2", at)
        .inVisit(visit, at, position)
        .with("post_event_list", "20")
        .with("post_campaign", code);
  }

  private static List<Row> workedExample() {
    return List.of(
        touch("2025-09-15T12:00:00Z", 1, 1, "1-search"),
        touch("2025-09-18T12:00:00Z", 2, 1, "2-social"),
        touch("2025-09-24T12:00:00Z", 3, 1, "3-email"),
        touch("2025-09-24T12:00:00Z", 3, 2, "4-display"),
        touch("2025-09-24T12:00:00Z", 3, 3, "4-display")
            .with("post_event_list", "1")
            .with("post_product_list", ";boots;1;50"));
  }

  @Test
  void aUserIdComesFromTheNamedColumnAndChangesNoKey(@TempDir Path plain) throws IOException {
    AdobeFeed.create()
        .withColumns("post_evar3")
        .write(
            in,
            List.of(
                Row.hit("1:2", NOON).with("post_evar3", "Bob"),
                Row.hit("3:4", NOON).with("post_evar3", "Guest"),
                Row.hit("5:6", NOON)));
    OutputFolder tables = CommandResult.output("analyze", in, out, "--userFrom=evar3");
    String keys = "SELECT event_key, session_id FROM events ORDER BY 1";

    assertThat(
        lines(tables, "SELECT user_id FROM events ORDER BY visitor_id"),
        contains("Bob", "null", "null"));
    assertThat(lines(tables, keys), is(lines(CommandResult.output("analyze", in, plain), keys)));
    assertThat(
        CommandResult.of("analyze", in, plain, "--userFrom=evar3").refusal(),
        containsString("--rebuild"));
    assertThat(
        CommandResult.of("analyze", in, plain, "--userFrom=evar99", "--rebuild").refusal(),
        containsString("no column evar99, which --userFrom names"));
  }

  @Test
  void aMerchandisingEvarIsRefusedByName() throws IOException {
    AdobeFeed.create()
        .withColumns("post_evar3", "post_evar4")
        .write(
            in,
            List.of(
                Row.hit("1:2", NOON)
                    .with("post_product_list", ";boots;;;;102=banner|103=::hash::0")));

    assertThat(
        CommandResult.of("analyze", in, out, "--campaignFrom=evar3").refusal(),
        containsString("evar3 is a merchandising eVar"));
    assertThat(
        CommandResult.output("analyze", in, out, "--campaignFrom=evar4").counts(),
        hasEntry("kept", 1L));
  }

  @Test
  void aNumberedArchiveIsAPartOfItsSuite() throws IOException {
    AdobeFeed.create()
        .withPackaging(AdobeFeed.Packaging.TAR_GZ)
        .withoutManifest()
        .write(in, List.of(Row.hit("1:2", NOON)));
    Files.move(
        in.resolve("demoshop_2026-03-01.tar.gz"), in.resolve("01-demoshop_2026-03-01.tar.gz"));

    assertThat(
        lines(CommandResult.output("analyze", in, out), "SELECT account FROM events"),
        contains("demoshop"));
  }

  @Test
  void sharesAdobesWorkedExampleToTheCent() throws IOException {
    OutputFolder tables =
        analyze(
            workedExample(),
            "--models=first_touch,last_touch,linear,u_shaped,j_shaped,inverse_j,time_decay,participation");

    assertThat(
        lines(tables, REVENUE_BY_MODEL),
        containsInAnyOrder(
            "first_touch 1-search=50.00",
            "last_touch 4-display=50.00",
            "linear 1-search=12.50 2-social=12.50 3-email=12.50 4-display=12.50",
            "u_shaped 1-search=20.00 2-social=5.00 3-email=5.00 4-display=20.00",
            "j_shaped 1-search=10.00 2-social=5.00 3-email=5.00 4-display=30.00",
            "inverse_j 1-search=30.00 2-social=5.00 3-email=5.00 4-display=10.00",
            "time_decay 1-search=6.92 2-social=9.32 3-email=16.88 4-display=16.88",
            "participation 1-search=50.00 2-social=50.00 3-email=50.00 4-display=50.00"));
  }

  @Test
  void sharesTheWorkedExampleWithinItsVisit() throws IOException {
    OutputFolder tables =
        analyze(workedExample(), "--models=first_touch,linear", "--lookback=session");

    assertThat(
        lines(tables, REVENUE_BY_MODEL),
        containsInAnyOrder("first_touch 3-email=50.00", "linear 3-email=25.00 4-display=25.00"));
  }

  @Test
  void hitTenFollowsHitNineWithinOneSecond() throws IOException {
    List<Row> hits =
        IntStream.rangeClosed(1, 10)
            .mapToObj(n -> touch(NOON.toString(), 1, n, "code-" + n).with("post_pagename", n))
            .collect(Collectors.toCollection(ArrayList::new));
    hits.add(Row.hit("1:2", NOON).inVisit(1, NOON, 11).with("post_event_list", "1"));

    OutputFolder tables = analyze(Rows.shuffle(hits, 1), "--models=first_touch,last_touch");

    assertThat(lines(tables, "SELECT entry_page, exit_page FROM sessions"), contains("1 10"));
    assertThat(
        lines(tables, "SELECT campaign FROM attribution ORDER BY model"),
        contains("code-1", "code-10"));
  }

  @Test
  void daysAndHoursComeFromTheSuitesClock() throws IOException {
    Row hit = Row.hit("1:2", NOON).inSuiteZone(ZoneId.of("Pacific/Auckland"));

    OutputFolder tables = analyze(List.of(hit), "--timeZone=America/Chicago");

    assertThat(lines(tables, "SELECT date, hour, events FROM hourly"), contains("2026-03-02 1 1"));
  }

  @Test
  void aPriceIsTheLinesTotalAndADuplicatePurchaseIsOnlyAHit() throws IOException {
    Row purchase =
        Row.hit("1:2", NOON)
            .with("post_event_list", "100,1")
            .with("post_product_list", "shoes;boots^, red;2;30.10;201=1,;socks^;wool;3;0.20,;;;;");
    List<Row> hits =
        List.of(
            purchase,
            purchase.inVisit(1, NOON, 2).with("duplicate_purchase", 1),
            purchase.inVisit(1, NOON, 3).with("post_event_list", "100,201"));

    OutputFolder tables = analyze(hits);

    assertThat(
        lines(tables, "SELECT events, orders, units, revenue FROM daily"), contains("3 1 5 30.3"));
    assertThat(
        lines(tables, "SELECT product_id, quantity, revenue FROM items ORDER BY 1"),
        contains("boots, red 2 30.1", "socks;wool 3 0.2"));
  }

  @Test
  void convertedAmountsAreNotInTheCurrencyThatWasSent() throws IOException {
    Row purchase =
        Row.hit("1:2", NOON)
            .with("post_event_list", 1)
            .with("post_product_list", ";boots;1;110")
            .with("currency", "EUR");
    AdobeFeed.create()
        .withColumns("currency")
        .withoutColumns("post_currency")
        .write(in, List.of(purchase));

    OutputFolder tables = CommandResult.output("analyze", in, out, "--currency=USD");

    assertThat(lines(tables, "SELECT revenue, currency FROM conversions"), contains("110 USD"));
  }

  @Test
  void carriedValuesAndOwnPagesAreNoTouches() throws IOException {
    Row hit = Row.hit("1:2", NOON).with("post_pagename", "home").with("va_closer_detail", "mail");
    List<Row> hits =
        List.of(
            hit.with("va_instance_event", 1),
            hit.inVisit(1, NOON, 2)
                .with("va_instance_event", 0)
                .with("post_referrer", "https://shop.example/")
                .with("post_event_list", 1));
    AdobeFeed.create().withColumns("va_closer_detail", "post_referrer").write(in, hits);

    OutputFolder tables =
        CommandResult.output(
            "analyze", in, out, "--campaignFrom=va_closer_detail", "--touches=referrer");

    assertThat(lines(tables, "SELECT count(campaign) FROM events"), contains("1"));
    assertThat(lines(tables, "SELECT DISTINCT campaign FROM attribution"), contains("mail"));
  }

  @Test
  void aHitWithOnlyOneOfItsTimesIsReadInTheGivenZone() throws IOException {
    AdobeFeed.create()
        .writeHitsWithHeader(
            in.resolve("hits.tsv"),
            List.of(
                Row.hit("1:1", NOON).with("post_cust_hit_time_gmt", 0),
                Row.hit("1:2", NOON).with("date_time", null)));

    OutputFolder tables = CommandResult.output("analyze", in, out, "--timeZone=Europe/Paris");

    assertThat(
        lines(tables, "SELECT event_time, local_time FROM events ORDER BY visitor_id"),
        contains("2026-03-01T11:00:00Z 2026-03-01T12:00", "2026-03-01T12:00:00Z 2026-03-01T13:00"));
  }

  @Test
  void exclusionsAreCountedByReason() throws IOException {
    OutputFolder tables =
        analyze(
            List.of(
                Row.hit("1:1", NOON).with("exclude_hit", 14),
                Row.hit("1:2", NOON).with("hit_source", 9),
                Row.hit("1:3", NOON).with("customer_perspective", 1),
                Row.hit("1:4", NOON).with("hit_source", 10)));

    assertThat(lines(tables, "SELECT visitor_id FROM events"), contains("1:4"));
    assertThat(
        tables.manifests().get(0).path("excluded_by_reason").toString(),
        is("{\"customer_perspective\":1,\"exclude_hit\":1,\"hit_source\":1}"));
  }

  @Test
  void aSampleHoldsWholeVisitorsAndLiesWithinALargerOne() throws IOException {
    List<Row> rows = Traffic.adobe().rows();
    AdobeFeed.create().write(in, rows);

    OutputFolder tenth = CommandResult.output("analyze", in, out.resolve("a"), "--sample=0.1");
    OutputFolder half = CommandResult.output("analyze", in, out.resolve("b"), "--sample=0.5");

    List<String> few = lines(tenth, "SELECT DISTINCT visitor_id FROM events");
    List<String> many = lines(half, "SELECT DISTINCT visitor_id FROM events");
    List<Row> theirs =
        rows.stream()
            .filter(
                row -> few.contains(row.get("post_visid_high") + ":" + row.get("post_visid_low")))
            .toList();
    assertThat(tenth, agreesWith(Oracle.of(theirs)));
    assertThat(tenth, hasCountsThatAddUp());
    assertThat(many, hasItems(few.toArray(String[]::new)));
    assertThat((double) many.size() / few.size(), closeTo(5, 2));
  }
}
