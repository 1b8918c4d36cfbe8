package dev.footfall.serving;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.process.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report, in a real browser. */
class ReportTest {
  private static final String MARKUP = "</script><img src=x onerror=document.title='run'><!--";
  private static final List<Row> ROWS = rows();

  @TempDir static Path folder;
  private static OutputFolder tables;
  private static Path page;
  private static Browser browser;

  private static List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    Traffic.table()
        .withHits(4_000)
        .withDays(10)
        .forEach(row -> rows.add(row.with("account", "shop")));
    Instant noon = Instant.parse("2026-03-02T12:00:00Z");
    for (String name : List.of(MARKUP, "=1+1")) {
      rows.add(
          Row.event(name, noon)
              .with("account", MARKUP)
              .with("kind", "click")
              .with("campaign", name)
              .with("cost", 2));
      rows.add(
          Row.event(name, noon.plusSeconds(1))
              .with("account", MARKUP)
              .with("campaign", name)
              .with("page_name", name)
              .with("order_id", name)
              .with("revenue", 10));
    }
    return rows;
  }

  @BeforeAll
  static void makeTheReport() throws Exception {
    Path input = TableFile.csv().write(folder.resolve("rows.csv"), ROWS);
    Files.writeString(input, "a short row\n", StandardOpenOption.APPEND);
    tables = OutputFolder.of(folder.resolve("tables"));
    page = folder.resolve("report.html");
    Commands.succeed("analyze", "--input=" + input, "--output=" + tables.path());
    PathUtils.deleteDirectory(tables.path().resolve("events"));
    Commands.succeed("report", "--input=" + tables.path(), "--output=" + page);
    browser = Browser.start(folder.resolve("profile"));
  }

  @AfterAll
  static void closeTheBrowser() throws IOException {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void open() throws Exception {
    browser.open(page.toUri().toString());
  }

  @Test
  void everyPanelIsDrawnFromThePageAlone() throws Exception {
    assertThat(
        texts("section:has(svg path), section:has(tbody tr)", "id"),
        contains(
            "traffic",
            "revenue",
            "hours",
            "entries",
            "models",
            "paths",
            "markov",
            "campaigns",
            "overlap",
            "quality"));
    assertThat(browser.evaluate("performance.getEntriesByType('resource').length").asInt(), is(0));
    assertThat(
        texts("#quality tbody tr", "innerText"), hasItem(startsWith("rejected as short_row\t1\t")));
  }

  @Test
  void chosenDaysGiveTheTablesFigures() throws Exception {
    choose("#from", "2026-03-03");
    choose("#to", "2026-03-05");
    choose("#grouping", "campaigns");
    String days = " WHERE account = 'shop' AND date BETWEEN '2026-03-03' AND '2026-03-05'";

    assertThat(
        texts("#figures dd", "innerText"),
        hasItems(
            tables.value("SELECT format('{:,}', sum(sessions)::BIGINT) FROM daily" + days),
            tables.value("SELECT format('{:,.2f}', sum(revenue)::DOUBLE) FROM daily" + days)));
    assertThat(
        texts("#entries tbody tr", "innerText").get(0).toString(),
        startsWith(
            tables
                .value(
                    "SELECT entry_page || chr(9) || count(*) FROM sessions"
                        + days
                        + " GROUP BY entry_page ORDER BY count(*) DESC LIMIT 1")
                .toString()));
    assertThat(
        texts("#models tbody td:nth-child(2)", "innerText").get(0),
        is(
            tables.value(
                "SELECT format('{:,}', round(sum(revenue))::BIGINT) FROM attribution"
                    + days
                    + " AND model = 'first_touch' GROUP BY campaign, campaign IS NULL AND channel IS NULL ORDER BY sum(revenue) DESC LIMIT 1")));
    assertThat(
        texts("#campaigns tbody td:nth-child(2)", "innerText").get(0),
        is(
            tables.value(
                "SELECT format('{:,.2f}', sum(cost)::DOUBLE) FROM campaigns"
                    + days
                    + " GROUP BY campaign ORDER BY sum(cost) DESC LIMIT 1")));
    assertThat(
        texts("#overlap .note", "innerText").toString(),
        containsString("the nearest prepared period"));
  }

  @Test
  void theOverlapOfAPreparedPeriodIsExactForSmallSets() throws Exception {
    assertThat(
        texts("#overlap tbody tr:first-child td", "innerText").get(0),
        is(
            tables.value(
                "SELECT format('{:,}', count(DISTINCT visitor_id)) FROM sessions WHERE account = 'shop'")));
  }

  @Test
  void namesStayText() throws Exception {
    choose("#account", "1");
    choose("#grouping", "campaigns");

    for (String panel : List.of("#entries", "#models", "#campaigns")) {
      assertThat(texts(panel + " tbody th", "textContent"), containsInAnyOrder(MARKUP, "=1+1"));
    }
    assertThat(texts("#campaigns tbody td:nth-child(8)", "innerText"), contains("5.00×", "5.00×"));
    assertThat(
        browser.evaluate("document.images.length + document.title").asText(),
        is("0Footfall report"));
  }

  @Test
  void aServerGivesItToATokenForItsOwnAccountsAlone() throws Exception {
    Path tokens =
        Files.writeString(
            folder.resolve("tokens.json"),
            "{\"tokens\": [{\"token\": \"secret-of-the-shop\", \"accounts\": [\"shop\"]}]}");
    try (Served server = new Served("--input=" + tables.path(), "--tokens=" + tokens)) {
      assertThat(server.ok("/?token=secret-of-the-shop"), not(containsString("=1+1")));
      server.body(403, "/?token=secret-of-the-shop&account=other");
      browser.open(server.url("/?token=secret-of-the-shop"));
    }
    assertThat(texts("#account option", "text"), contains("shop"));
    assertThat(
        texts("section:has(svg path), #quality:not([hidden])", "id"),
        contains("traffic", "revenue", "hours", "models"));
  }

  @Test
  void daysWithNoEventsGiveAPageThatSaysSo() throws Exception {
    Path empty = folder.resolve("empty.html");
    Commands.succeed(
        "report", "--input=" + tables.path(), "--output=" + empty, "--from=2030-01-01");
    browser.open(empty.toUri().toString());

    assertThat(texts("#notice", "innerText").toString(), containsString("no events"));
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

  private static void choose(String selector, String value) throws Exception {
    browser.evaluate(
        "Object.assign(document.querySelector('%s'), {value: '%s'}).dispatchEvent(new Event('change'))"
            .formatted(selector, value));
  }

  private static List<Object> texts(String selector, String property) throws Exception {
    return Streams.stream(
            browser.evaluate(
                "[...document.querySelectorAll('%s')].map(found => found.%s)"
                    .formatted(selector, property)))
        .<Object>map(JsonNode::asText)
        .toList();
  }
}
