package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With no flag, revenue goes to the channels that sold, and refunds come off them. */
class ChannelsTest {
  private static final String CHANNELS =
      "SELECT channel_group, source, campaign, sum(sessions), sum(cost), sum(orders), sum(revenue) FROM channels GROUP BY ALL ORDER BY ALL";

  @TempDir Path folder;
  private Path input;
  private Path out;

  @BeforeEach
  void writeAWeek() throws IOException {
    out = folder.resolve("out");
    input =
        Files.writeString(
            folder.resolve("shop.csv"),
            """
            visitor_id,event_time,page_url,referrer,order_id,product_id,quantity,revenue
            a,2026-03-01T10:00:00Z,https://shop.example/?utm_campaign=Lamps&gclid=1,https://www.google.com/,,,,
            a,2026-03-01T10:01:00Z,https://shop.example/cart?utm_campaign=Lamps,https://shop.example/,,,,
            a,2026-03-01T10:09:00Z,https://shop.example/thanks,https://acs.bank.example/,1,lamp,2,100
            a,2026-03-03T10:00:00Z,https://shop.example/,https://duckduckgo.com/,,,,
            a,2026-03-05T08:00:00Z,,,1,lamp,-1,-40
            b,2026-03-01T11:00:00Z,https://shop.example/?utm_source=bing&utm_medium=CPC&utm_campaign=LAMPS,,,,,
            b,2026-03-01T12:00:00Z,https://shop.example/thanks,https://www.paypal.com/,2,mug,1,30
            b,2026-03-01T12:05:00Z,https://shop.example/thanks,,2,mug,1,30
            b,2026-03-02T12:00:00Z,,,2,pot,1,5
            c,2026-03-01T10:00:00Z,https://shop.example/?utm_source=awin,,3,mug,1,7
            d,2026-03-01T10:00:00Z,https://shop.example/,,4,mug,1,3
            """);
  }

  @Test
  void everyTableGivesTheSameLastTouch() throws IOException {
    CommandResult run =
        CommandResult.of("analyze", input, out, spend("2026-03-01,lamps,50\n2026-03-01,radio,9\n"));
    OutputFolder tables = OutputFolder.of(out);
    assertThat(run.summary(), containsString("Paid Search 2 2 95.00"));
    assertThat(run.summary(), containsString("Direct 2 1 3.00"));
    assertThat(run.summary(), containsString("--channels can group: awin"));
    assertThat(run.err(), containsString("Spend of 9.00 met no touch"));
    assertThat(run.err(), not(containsString("lamps")));
    assertThat(
        lines(tables, CHANNELS),
        contains(
            "Direct null null 2 0 1 3",
            "Organic Search duckduckgo null 1 0 0 0",
            "Paid Search bing lamps 1 25 1 35",
            "Paid Search google lamps 1 25 1 60",
            "Unassigned awin null 1 0 1 7",
            "Unassigned null radio 0 9 0 0"));
    assertThat(
        lines(
            tables,
            "SELECT source, sum(weight), sum(revenue) FROM attribution WHERE model = 'last_touch' GROUP BY 1 ORDER BY 1"),
        contains("awin 1 7", "bing 1 35", "google 1 60", "null 1 3"));
    assertThat(
        lines(tables, "SELECT visitor_id, source FROM touches ORDER BY visitor_id, event_time"),
        contains("a google", "a duckduckgo", "b bing", "c awin"));
    assertThat(
        CommandResult.of(List.of("paths", "--input=" + out, "--by=source", "--models=last_touch"))
            .summary(),
        containsString("last_touch,google,1,60"));
    assertThat(CommandResult.of("visitors", out, out).summary(), containsString("visitors"));
    assertThat(
        lines(tables, "SELECT visitor_id, orders, revenue FROM visitors ORDER BY 1"),
        contains("a 1 60", "b 1 35", "c 1 7", "d 1 3"));
  }

  @Test
  void laterRowsAmendTheirOrderAndAreInNoSession() {
    OutputFolder tables = CommandResult.output("analyze", input, out);
    assertThat(
        lines(
            tables,
            "SELECT order_id, day(date), revenue, is_amendment, is_refund, session_id IS NULL FROM conversions WHERE order_id < '3' ORDER BY ALL"),
        contains(
            "1 1 100 false false false",
            "1 5 -40 true true true",
            "2 1 30 false false false",
            "2 2 5 true false true"));
    assertThat(
        lines(tables, "SELECT sum(sessions), sum(orders), sum(units), sum(revenue) FROM daily"),
        contains("6 4 5 105"));
    assertThat(
        lines(tables, "SELECT count(*), count(*) FILTER (is_engaged), sum(revenue) FROM sessions"),
        contains("6 4 140"));
  }

  @Test
  void ownRulesAreKeptWithTheFolderAndAnEditNeedsARebuild() throws IOException {
    Path rules =
        Files.writeString(folder.resolve("groups.csv"), "Source;Channel group\nAW*;Partners\n");
    assertThat(
        CommandResult.of("analyze", input, out, "--channels=" + rules).summary(),
        containsString("Partners 1 1 7.00"));
    Files.writeString(rules, "source,channel_group\nawin,Affiliates\n");
    assertThat(CommandResult.of("analyze", input, out).refusal(), containsString("--rebuild"));
    CommandResult.of("analyze", input, out, "--rebuild").summary();
    Files.delete(rules);
    assertThat(
        CommandResult.of("analyze", input, out, "--rebuild", "--lookback=7d").summary(),
        containsString("Affiliates 1 1 7.00"));
  }

  @Test
  void anErasedVisitorsShareOfTheSpendGoesToTheOthers() throws IOException {
    OutputFolder tables =
        CommandResult.output("analyze", input, out, spend("2026-03-01,lamps,50\n"));
    Path ids = Files.writeString(folder.resolve("ids.txt"), "a\nc\n");
    CommandResult.of(List.of("forget", "--input=" + out, "--visitors=" + ids)).summary();
    assertThat(
        lines(tables, CHANNELS),
        contains("Direct null null 2 0 1 3", "Paid Search bing lamps 1 50 1 35"));
    assertThat(lines(tables, "SELECT visitor_id FROM touches"), contains("b"));
  }

  private String spend(String rows) throws IOException {
    return "--spend="
        + Files.writeString(folder.resolve("spend.csv"), "date,campaign,cost\n" + rows);
  }
}
