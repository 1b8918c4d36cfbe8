package dev.footfall.serving;

import static dev.footfall.serving.ReportRows.MARKUP;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.internal.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The report, as a file and from a server, in a real browser. */
@Timeout(600)
class ReportTest {
  private static final String OWNER = "/?token=secret-of-the-owner";

  @TempDir static Path folder;
  private static OutputFolder tables;
  private static String file;
  private static Served server;
  private static ReportReader reader;

  @BeforeAll
  static void makeTheReport() throws Exception {
    reader = new ReportReader(folder);
    Path input =
        TableFile.csv().withColumns("country").write(folder.resolve("rows.csv"), ReportRows.all());
    Files.writeString(input, "a short row\n", StandardOpenOption.APPEND);
    tables =
        analyze("tables", "--input=" + input, "--models=" + String.join(",", ReportPanels.MODELS));
    file = report(tables.path(), "whole");
    Path tokens =
        Files.writeString(
            folder.resolve("tokens.json"),
            """
            {"tokens": [{"token": "secret-of-the-owner"}, {"token": "secret-of-the-shop", "accounts": ["shop"]}]}
            """);
    server = new Served("--input=" + tables.path(), "--tokens=" + tokens);
  }

  @AfterAll
  static void stop() throws IOException {
    if (server != null) {
      server.close();
    }
    if (reader != null) {
      reader.close();
    }
  }

  private static OutputFolder analyze(String name, String... flags) {
    List<String> arguments =
        new ArrayList<>(List.of("analyze", "--output=" + folder.resolve(name)));
    arguments.addAll(List.of(flags));
    Commands.succeed(arguments.toArray());
    return OutputFolder.of(folder.resolve(name));
  }

  /** Writes a report, and gives its address. */
  private static String report(Path input, String name, String... flags) {
    Path page = folder.resolve(name + ".html");
    List<String> arguments =
        new ArrayList<>(List.of("report", "--input=" + input, "--output=" + page));
    arguments.addAll(List.of(flags));
    Commands.succeed(arguments.toArray());
    return page.toUri().toString();
  }

  @Test
  void everyPanelIsDrawnFromThePageAlone() throws Exception {
    reader.open(file);

    assertThat(reader.each("section:not(:has(svg path, tbody tr))", "id"), is(empty()));
    assertThat(reader.each("section", "id"), hasSize(15));
    assertThat(
        reader.browser.evaluate("performance.getEntriesByType('resource').length").asInt(), is(0));
    assertThat(reader.rows("quality"), hasItem(startsWith("rejected as short_row\t1\t")));
    assertThat(reader.text("#models .note"), containsString("it does not add up"));
    for (String headings : reader.each("thead tr", "innerText")) {
      // A copy pastes into a spreadsheet with each heading once, and above its column.
      List<String> names = List.of(headings.split("\t", -1));
      assertThat(headings, Set.copyOf(names), hasSize(names.size()));
      assertThat(names, not(hasItem("")));
    }
  }

  @Test
  void aFileFollowsAnyDaysOrSaysHowToGetThem() throws Exception {
    reader.open(file);
    reader.choose("#from", "2026-03-03");
    reader.choose("#to", "2026-03-06");
    ReportPanels panels = new ReportPanels(reader, tables, "2026-03-03", "2026-03-06");

    panels.assertSums();
    panels.assertCohorts();
    for (String panel : List.of("funnel", "markov", "overlap")) {
      assertThat(reader.reason(panel), containsString("--from=2026-03-03 --to=2026-03-06"));
    }
  }

  @Test
  void aPeriodOfTheListHasEveryPanelAndThePeriodBefore() throws Exception {
    reader.open(file);
    reader.choose("#period", "1");

    assertThat(reader.each("#from, #to", "value"), contains("2026-03-08", "2026-03-14"));
    new ReportPanels(reader, tables, "2026-03-08", "2026-03-14").assertDistinctCounts();
    ReportReader.assertFigures(
        "the week before",
        reader.each(".tile .before", "innerText.replace(/.* from | before/, \"\")"),
        new ReportPanels(reader, tables, "2026-03-01", "2026-03-07").headlines());
  }

  @Test
  void aServerWorksOutEveryPanelForAnyDays() throws Exception {
    reader.open(server.url(OWNER + "&utm_source=a&utm_source=b"));
    reader.choose("#from", "2026-03-05");
    reader.choose("#to", "2026-03-11");
    ReportPanels panels = new ReportPanels(reader, tables, "2026-03-05", "2026-03-11");

    panels.assertSums();
    panels.assertDistinctCounts();
    panels.assertCohorts();
  }

  @Test
  void theAddressGivesTheSameViewAndAnotherAccountKeepsTheDays() throws Exception {
    for (String address : List.of(file, server.url(OWNER))) {
      reader.open(address);
      reader.choose("#from", "2026-03-02");
      reader.choose("#to", "2026-03-04");
      reader.choose("#account", "odd");
      assertThat(reader.each("#from, #to", "value"), contains("2026-03-02", "2026-03-04"));
      reader.choose("[name=channels]", "campaign");
      reader.browser.click(".tile[data-key=orders]");
      reader.each("#channels thead th:first-child button", "click()");
      String view = reader.text("body");

      reader.open(reader.address());

      assertThat(
          reader.text("body").replaceAll("Made \\S+", ""), is(view.replaceAll("Made \\S+", "")));
      assertThat(reader.each("#account, [name=channels]", "value"), contains("odd", "campaign"));
      assertThat(reader.text("#trend h3"), is("Orders by day"));
      assertThat(reader.text("#channels [aria-sort=ascending]"), is("Campaign"));
    }
  }

  @Test
  void aTableSortsByAnyColumn() throws Exception {
    reader.open(file + "#account=many&channels=campaign");
    assertThat(reader.each("#channels tbody th", "innerText").get(0), is("c1199"));

    reader.each("#channels [aria-sort] button", "click()");

    assertThat(reader.each("#channels tbody th", "innerText").subList(0, 2), contains("c0", "c1"));
    assertThat(reader.text("#channels tfoot td:nth-child(2)"), is("720,600.00"));
  }

  @Test
  void namesStayTextOnThePageAndInADownload() throws Exception {
    reader.open(file + "#account=odd&sort-campaigns=name");

    for (String panel : List.of("#pages", "#models", "#campaigns")) {
      assertThat(
          reader.each(panel + " tbody th", "textContent"), containsInAnyOrder(MARKUP, "=1+1"));
    }
    assertThat(reader.each("#account option", "text"), hasItem(MARKUP));
    assertThat(
        reader.browser.evaluate("document.images.length + document.title").asText(),
        is("0Footfall report"));
    List<String> lines =
        reader.download("campaigns", "odd_campaigns_2026-03-02_2026-03-02.csv").lines().toList();
    assertThat(lines.get(0), startsWith("\uFEFF\"Campaign\",\"Cost\",\"Credited revenue\","));
    assertThat(
        lines.subList(1, lines.size()),
        containsInAnyOrder(
            startsWith("\"" + MARKUP + "\",2.123456,49382716054.25,"),
            startsWith("\"'=1+1\",2.123456,49382716054.25,")));
  }

  @Test
  void onAPhoneEveryFigureCanBeReachedWithItsNameInView() throws Exception {
    reader.browser.resize(390, 800);
    try {
      for (String account : List.of("shop", "odd")) {
        reader.open(file + "#account=" + account);
        assertThat(reader.each("html", "scrollWidth <= innerWidth"), contains("true"));
        assertThat(
            reader.each(".tile span", "scrollWidth <= it.clientWidth"), everyItem(is("true")));
        reader.each(".table", "scrollBy(9999, 0)");
        String edge = "getBoundingClientRect()";
        assertThat(
            reader.each("tbody th", edge + ".left >= 0 && it.offsetWidth >= 90"),
            everyItem(is("true")));
        assertThat(
            reader.each(
                "tbody td:last-child",
                "%s.right <= innerWidth && it.%<s.left >= it.parentNode.firstChild.%<s.right - 1"
                    .formatted(edge)),
            everyItem(is("true")));
      }
    } finally {
      reader.browser.resize(1280, 900);
    }
  }

  @Test
  void daysBeyondTheDataGetANotice() throws Exception {
    String cut =
        report(tables.path(), "cut", "--account=shop", "--from=2026-03-05", "--to=2026-03-08");
    reader.open(cut + "#from=2026-03-01&to=2026-03-31");

    assertThat(
        reader.text("#notice"), containsString("8, 2026 only. For the other days, run report"));
    new ReportPanels(reader, tables, "2026-03-05", "2026-03-08").assertSums();

    reader.choose("#from", "2026-03-20");
    assertThat(reader.text("#notice"), containsString("none for the chosen days"));
    assertThat(reader.each("main", "hidden"), contains("true"));

    reader.open(report(tables.path(), "empty", "--from=2030-01-01"));
    assertThat(reader.text("#notice"), containsString("no events"));
  }

  @Test
  void eachEmptyPanelGivesItsTrueReason() throws Exception {
    reader.open(file);
    reader.each("#account option:last-child", "selected = true");
    reader.each("#account", "dispatchEvent(new Event(\"change\"))");
    for (String panel : List.of("models", "paths", "markov")) {
      assertThat(reader.reason(panel), is("There are no conversions on these days."));
    }
    assertThat(reader.reason("pages"), startsWith("No page view"));
    assertThat(reader.reason("countries"), startsWith("The input gives no country"));
    assertThat(reader.reason("campaigns"), startsWith("There are no ad events"));
    assertThat(reader.reason("funnel"), startsWith("No event in the folder fits"));

    reader.choose("#account", "many");
    assertThat(
        reader.text("#markov .note"), containsString("too many campaigns for a Markov chain"));
    assertThat(reader.text("#markov tfoot td:nth-child(2)"), is("1,200.0"));

    reader.open(server.url(OWNER + "&account=typo"));
    assertThat(reader.text("#notice"), containsString("no account \"typo\""));
    reader.choose("#account", "shop");
    assertThat(reader.each("#notice, main", "hidden"), contains("true", "false"));
  }

  @Test
  void aFolderWithFewTablesNamesThoseThatItLacks() throws Exception {
    Path events = Checkout.root().resolve("samples/shop/events.csv");
    reader.open(report(analyze("few", "--input=" + events, "--tables=daily").path(), "few"));

    assertThat(reader.text(".tile[data-key=revenue] .value"), is("510.00"));
    assertThat(
        reader.each("section:not(#trend, #quality) .empty", "innerText"),
        everyItem(startsWith("The folder has no ")));
    assertThat(reader.reason("funnel"), containsString("no events table"));
  }

  @Test
  void aFolderOfVersion1SaysWhatARebuildWouldAdd() throws Exception {
    Path old = Checkout.root().resolve("pipelines/src/test/resources/folders/v1-adobe/output");
    reader.open(report(old, "old"));

    assertThat(reader.reason("channels"), startsWith("The folder has no channels table"));
    assertThat(reader.reason("devices"), containsString("written without these details"));
    assertThat(reader.each("#pages tfoot, #newness tfoot, #models tfoot", "tagName"), hasSize(3));
  }

  @Test
  void spendOnDaysWithoutEventsCounts() throws Exception {
    Path sample = Checkout.root().resolve("samples/ads");
    Path spend =
        Files.writeString(
            folder.resolve("spend.csv"),
            Files.readString(sample.resolve("spend.csv"))
                + "2026-02-28,spring,100\n2026-03-04,spring,50\n");
    OutputFolder ads =
        analyze("ads", "--sources=" + sample.resolve("sources.json"), "--spend=" + spend);
    reader.open(report(ads.path(), "ads"));

    assertThat(reader.rows("campaigns").get(0), startsWith("spring\t155.46\t"));
    assertThat(reader.rows("campaigns").get(0), containsString("\t65.00\t0.42×\t"));
  }

  @Test
  void aSampleIsSetAgainstItsShareOfTheSpend() throws Exception {
    List<Row> orders =
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    Row.event("v" + i, Instant.parse("2026-03-01T12:00:00Z"))
                        .with("campaign", "spring")
                        .with("cost", 1)
                        .with("order_id", "o" + i)
                        .with("revenue", 10))
            .toList();
    Path input = TableFile.csv().write(folder.resolve("orders.csv"), orders);
    Path spend =
        Files.writeString(
            folder.resolve("spent.csv"), "date,campaign,cost\n2026-03-01,Spring,800\n");
    OutputFolder sampled =
        analyze("sampled", "--input=" + input, "--spend=" + spend, "--sample=0.25");
    reader.open(report(sampled.path(), "sampled"));

    // The events' own cost is a sample already.
    Object cost = sampled.value("SELECT 200 + count(*) FROM events");
    ReportReader.assertFigures(
        "cost",
        reader.each(
            ".tile[data-key=cost] .value, #channels tfoot td:nth-child(3), #campaigns tfoot td:nth-child(2)",
            "innerText"),
        List.of(cost, cost, cost));
    assertThat(reader.text("#notice"), endsWith("so that returns are true."));
  }

  @Test
  void theFunnelTakesOtherStepsAndLeavesOutDefaultOnesThatNoEventFits() throws Exception {
    Path events = Checkout.root().resolve("samples/ads/site.csv");
    Path site = analyze("site", "--input=" + events).path();
    reader.open(report(site, "default-steps", "--window=2d"));

    assertThat(
        reader.rows("funnel"), contains("Product view\t2\t100.0%\t–", "Order\t1\t50.0%\t50.0%"));
    assertThat(
        reader.text("#funnel .note"),
        containsString("1 still can. No event in the folder fits \"Cart\" or \"Checkout\""));

    reader.open(report(site, "own-steps", "--steps=page_name=home > page_name=cart"));

    assertThat(
        reader.rows("funnel"),
        contains("page_name=home\t2\t100.0%\t–", "page_name=cart\t0\t0.0%\t0.0%"));
  }

  @Test
  void aServerGivesItToATokenForItsOwnAccountsAlone() throws Exception {
    for (String path :
        List.of("/?token=secret-of-the-shop", "/report.json?token=secret-of-the-shop")) {
      assertThat(server.ok(path), not(containsString("\"odd\"")));
      server.body(403, path + "&account=odd");
    }
    server.body(401, "/report.json");
    reader.open(server.url("/?token=secret-of-the-shop"));

    assertThat(reader.each("#account option", "text"), contains("shop"));
    assertThat(reader.each("section[hidden]", "id"), contains("quality"));
  }

  @Test
  void anOutputThatIsNoFileIsRefused() throws IOException {
    String input = "--input=" + tables.path();
    Path directory = Files.createDirectory(folder.resolve("site.html"));

    assertThat(
        Commands.refusal("report", input, "--output=" + directory), containsString("an HTML file"));
    assertThat(
        Commands.refusal("report", input, "--output=gs://site/report.html"),
        containsString("a local file or"));
  }
}
