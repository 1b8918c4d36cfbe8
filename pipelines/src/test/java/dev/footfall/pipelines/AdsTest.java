package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Lists;
import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conversion tracking, the campaigns and product_stats tables, and several sources in one run. */
class AdsTest {
  private static final Instant START = Instant.parse("2026-01-01T12:00:00Z");
  private static final Map<Character, String> KINDS =
      Map.of('I', "impression", 'K', "click", 'V', "conversion");

  /** Impressions, clicks and conversions with their days; then what becomes of each conversion. */
  private static final Map<String, String> CASES =
      Map.of(
          "I0 K1 I2 V3", "click k1",
          "I0 K1 V2 I3 V4 V5", "click k1, view i3, no_new_ad",
          "K0 I20 V31", "view i20",
          "I0 V30", "view i0",
          "I0 V31", "no_ad",
          "V0 I1", "no_ad");

  @TempDir Path folder;

  @Test
  void conversionsAreTriggeredAsTheTableOfCasesSays() throws IOException {
    StringBuilder csv = new StringBuilder("visitor_id,event_time,kind,campaign,revenue\n");
    for (String visitor : CASES.keySet()) {
      for (String step : visitor.split(" ")) {
        Instant time = START.plus(Duration.ofDays(Integer.parseInt(step.substring(1))));
        csv.append(
            "%s,%s,%s,%s%n"
                .formatted(
                    visitor,
                    time,
                    KINDS.get(step.charAt(0)),
                    step.startsWith("V") ? ",10" : step + ","));
      }
    }
    OutputFolder tables =
        CommandResult.output("analyze", write("ads.csv", csv.toString()), folder.resolve("out"));

    Map<Object, Object> found = new HashMap<>();
    tables
        .query(
            "SELECT visitor_id, string_agg(concat_ws(' ', trigger, trigger_campaign, no_trigger_reason), ', ' ORDER BY event_time) AS result FROM conversions GROUP BY ALL")
        .forEach(row -> found.put(row.get("visitor_id"), row.get("result")));
    assertThat(found, is(CASES));
    assertThat(
        lines(
            tables,
            "SELECT sum(impressions), sum(clicks), sum(click_conversions), sum(view_conversions), sum(revenue) FROM campaigns"),
        contains("8 3 2 3 50"));
  }

  @Test
  void aViewOfSeveralProductsCountsForEachUntilItsVisitorIsForgotten() throws IOException {
    DailyFolder daily = DailyFolder.in(folder);
    String view =
        "{'_id':'%s','timestamp':'2026-03-01T10:00:00Z','identityMap':{'ECID':[{'id':'%1$s'}]},'eventType':'commerce.productViews','productListItems':[{'SKU':'a'},{'SKU':'%s'}]}%n";
    write(
        "inbox/views.jsonl",
        (view.formatted("ann", "b") + view.formatted("bob", "c")).replace('\'', '"'));
    daily.analyze("--format=xdm").summary();
    String views = "SELECT product_id, views FROM product_stats ORDER BY 1";
    assertThat(lines(daily.tables(), views), contains("a 2", "b 1", "c 1"));

    daily.forget(List.of("ann")).summary();
    assertThat(lines(daily.tables(), views), contains("a 1", "c 1"));
  }

  @Test
  void aReloadedReceiptWithNoPricesAddsNoUnits() throws IOException {
    String receipt =
        "{'_id':'%s','timestamp':'2026-03-01T10:0%1$s:00Z','identityMap':{'ECID':[{'id':'ann'}]},'eventType':'commerce.purchases','commerce':{'order':{'purchaseID':'o'}},'productListItems':[{'SKU':'a','quantity':2}]}%n";
    Path input =
        write("receipts.jsonl", (receipt.formatted(1) + receipt.formatted(2)).replace('\'', '"'));

    assertThat(
        lines(
            CommandResult.output("analyze", input, folder.resolve("out"), "--format=xdm"),
            "SELECT product_id, conversions, units FROM product_stats"),
        contains("a 1 2"));
  }

  @Test
  void sourcesOfDifferentFormatsMeetInOneAccountAndAreRebuiltAsTheyWereRead() throws IOException {
    write("logs/ads.csv", "cookie;at;line item;price\nann;01.03.2026 09:30;spring;0,25\n");
    write(
        "site/day1.jsonl",
        "{\"visitor_id\":\"ann\",\"event_time\":\"2026-03-01T09:00:00Z\",\"order_id\":\"o\",\"revenue\":8,\"device\":\"phone\"}\n");
    String json =
        """
        {"sources": [
          {"input": "logs/*.csv", "account": "shop", "keep": [], "timeFormat": "dd.MM.yyyy HH:mm", "timeZone": "Europe/Paris",
           "columns": {"visitor_id": "cookie", "event_time": "at", "campaign": "line item", "cost": "price", "kind": "=click"}},
          {"input": ["site"], "account": "shop"}]}""";
    String sources = "--sources=" + write("sources.json", json);
    OutputFolder tables = OutputFolder.of(folder.resolve("out"));
    String campaigns =
        "SELECT account, campaign, clicks, cost, click_conversions, revenue FROM campaigns";

    analyze(sources, "--keep=device").summary();
    assertThat(lines(tables, campaigns), contains("shop spring 1 0.25 1 8"));
    assertThat(
        lines(tables, "SELECT kind, device FROM events ORDER BY event_time"),
        contains("click null", "conversion phone"));
    assertThat(analyze(sources).summary(), containsString("nothing new"));

    analyze("--rebuild", "--clickWindow=10m").summary();
    assertThat(lines(tables, campaigns), contains("shop spring 1 0.25 0 0"));

    write("sources.json", json.replace("=click", "=impression"));
    assertThat(analyze(sources).refusal(), containsString("ads.csv was read with other flags"));
    analyze(sources, "--rebuild").summary();
    assertThat(
        lines(tables, "SELECT impressions, view_conversions FROM campaigns"), contains("1 1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "a,b | is not JSON",
        "{} | lists no sources",
        "[{'format':'csv'}] | names no input",
        "[{'input':'a.csv','colums':'x'}] | Did you mean columns?",
        "[{'input':'a.csv','format':'xls'}] | In source 1 of",
        "[{'input':'a.csv','keep':'device'}] | Add device to --keep",
        "[{'input':'a.csv'},{'input':'*.csv'}] | is in two sources"
      })
  void aWrongSourcesFileIsRefused(String json, String message) throws IOException {
    write("a.csv", "visitor_id,event_time\n");
    assertThat(
        analyze("--sources=" + write("sources.json", json.replace('\'', '"'))).refusal(),
        containsString(message));
  }

  @Test
  void aLargeSketchKeepsThetaWhereAStandardOneCannotBeExact() throws IOException {
    Path input =
        write(
            "ads.csv",
            IntStream.range(0, 5_000)
                .mapToObj(
                    id -> "v" + id + ",2026-03-01,impression," + (id < 10 ? "\"a \"\"b\"\"\"" : ""))
                .collect(Collectors.joining("\n", "visitor_id,event_time,kind,campaign\n", "")));
    String kept = "SELECT segment, theta IS NOT NULL FROM uniques ORDER BY 1";

    assertThat(
        lines(CommandResult.output("analyze", input, folder.resolve("standard")), kept),
        contains("impression false", "impression(\"a \\\"b\\\"\") true"));
    assertThat(
        lines(
            CommandResult.output("analyze", input, folder.resolve("large"), "--sketchSize=large"),
            kept),
        everyItem(endsWith("true")));
  }

  private CommandResult analyze(String... flags) {
    return CommandResult.of(Lists.asList("analyze", "--output=" + folder.resolve("out"), flags));
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
