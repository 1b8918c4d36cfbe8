package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.google.common.base.Strings;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExtractTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @TempDir Path folder;
  private Path feed;
  private Path out;

  @BeforeEach
  void nameFolders() {
    feed = folder.resolve("feed");
    out = folder.resolve("hits");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--sample=1", "--sample=0.3", "--sessionsBy=gap --sessionGap=40s"})
  void idsAndLookupsAreThoseOfAnalyze(String shared) throws IOException {
    AdobeFeed.create().withParts(2).write(feed, Traffic.adobe());
    OutputFolder tables =
        CommandResult.output("analyze", feed, folder, (shared + " --keep=browser").split(" "));
    String columns = "account,visitor_id,session_id,event_id,browser";
    CommandResult.output(
        "extract", feed, out, (shared + " --lookups --select=" + columns).split(" "));
    List<String> expected = lines(tables, "SELECT " + columns + " FROM events ORDER BY ALL");
    assertThat(expected, hasSize(greaterThan(300)));
    assertThat(lines(tables, "SELECT DISTINCT * FROM hits ORDER BY ALL"), is(expected));
    Map<String, Long> counts = tables.counts();
    assertThat(
        tables.value("SELECT count(*) FROM hits"),
        is(counts.get("kept") + counts.get("duplicates")));
  }

  @ParameterizedTest
  @CsvSource({
    "ga4, , page_location, geo.country",
    "segment, , context.page.url, coupon",
    "snowplow/enriched.tsv, , page_title, useragent",
    "snowplow/xdm-events.jsonl, xdm, web.webPageDetails.URL, timestamp"
  })
  void everyVendorsFormatGivesTheValuesThatAnalyzeKeeps(
      String sample, String given, String first, String second) {
    String format = "--format=" + Strings.nullToEmpty(given);
    Path input = Checkout.root().resolve("samples").resolve(sample);
    String own = first + "," + second;
    CommandResult.output("analyze", input, folder, format, "--keep=" + own, "--tables=events");
    CommandResult.output("extract", input, out, format, "--select=visitor_id,session_id," + own);

    assertThat(
        query("SELECT DISTINCT count(#3) > 0 AND count(#2) > 0 FROM hits"), contains("true"));
    List<String> kept =
        query(
            "SELECT column_name FROM (DESCRIBE events) WHERE regexp_matches(column_name, '(?i)(%s)$')"
                .formatted(own.replace(',', '|')));
    assertThat(
        query("SELECT DISTINCT * FROM hits ORDER BY ALL"),
        is(
            query(
                "SELECT DISTINCT visitor_id, session_id, \"%s\" FROM events ORDER BY ALL"
                    .formatted(String.join("\", \"", kept)))));
  }

  @ParameterizedTest
  @CsvSource({"rows.csv, false", "rows.jsonl, true"})
  void aTableHasTheSessionsOfAnalyzeWithOrWithoutRobots(String name, boolean raw)
      throws IOException {
    Path table =
        (name.endsWith("csv") ? TableFile.csv() : TableFile.jsonLines())
            .write(folder.resolve(name), Traffic.table());
    CommandResult.output(
        "analyze", table, folder, "--keep=device", "--tables=events", "--excludeBots=" + !raw);
    CommandResult.output(
        "extract", table, out, "--select=visitor_id,event_id,session_id,device", "--raw=" + raw);

    String missing =
        "SELECT visitor_id, event_id, session_id, device FROM %s EXCEPT SELECT visitor_id, event_id, session_id, device FROM %s";
    assertThat(query(missing.formatted("events", "hits")), is(List.of()));
    assertThat(
        query("SELECT DISTINCT session_id FROM hits ORDER BY 1"),
        is(query("SELECT DISTINCT session_id FROM events ORDER BY 1")));
  }

  @Test
  void aTableIsMappedAndJoinedAndAnOrderCanOpenItsSession() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("sales.csv"),
            "Customer;When;order_id;revenue\nann;01.03.2026 10:00;7;1,50\nbo;soon;8;2\n");
    Path crm = Files.writeString(folder.resolve("crm.csv"), "id,tier\nann,gold\n");
    List<String> flags =
        List.of(
            "--columns=visitor_id:Customer,event_time:When",
            "--timeFormat=dd.MM.yyyy HH:mm",
            "--join=" + crm,
            "--on=Customer:id");
    Function<String, CommandResult> selecting =
        select ->
            CommandResult.of(
                "extract",
                table,
                out,
                Stream.concat(flags.stream(), Stream.of("--select=" + select))
                    .toArray(String[]::new));

    assertThat(
        selecting.apply("revenue,session_id").summary(), containsString("1 written 1 rejected"));
    assertThat(
        query("SELECT revenue, session_id IS NOT NULL, tier FROM hits"),
        contains("1,50 true gold"));
    assertThat(
        selecting.apply("revenu").refusal(),
        containsString("Did you mean revenue? Check --select"));
  }

  @Test
  void theRealDeliveryHasAdobesVisits() {
    CommandResult.output(
        "extract",
        SharedData.find("adobe/zwitch"),
        out,
        "--select=session_id,post_visid_high,post_visid_low,visit_num");
    List<String> visits =
        query("SELECT count(DISTINCT (post_visid_high, post_visid_low, visit_num)) FROM hits");
    assertThat(visits, not(contains("0")));
    assertThat(query("SELECT count(DISTINCT session_id) FROM hits"), is(visits));
  }

  @Test
  void dropsExcludedHitsUnlessRaw() throws IOException {
    write(hit(1, "home"), hit(2, "bot").with("exclude_hit", 4));
    assertThat(
        extract("--select=pagename").summary(), containsString("2 rows read 1 written 1 excluded"));
    assertThat(query("SELECT * FROM hits"), contains("home"));
    extract("--select=post_pagename,session_id", "--raw").summary();
    assertThat(
        query("SELECT post_pagename, session_id IS NULL FROM hits ORDER BY 1"),
        contains("bot true", "home false"));
  }

  @Test
  void csvHoldsNoFormulaAndReplacesOnlyItsOwnFiles() throws IOException {
    write(
        hit(1, "=1+1"),
        hit(2, " @x"),
        hit(3, "-2.5"),
        hit(4, "-2+3"),
        hit(5, "a,\"b\"\nc\\d"),
        hit(6, "\t+1"),
        hit(7, null));
    extract("--select=post_pagename").summary();
    Files.writeString(out.resolve("notes.csv"), "mine");
    extract("--select=post_pagename", "--outputFormat=csv").summary();
    assertThat(
        Files.readString(out.resolve("extract-00000.csv")),
        is("post_pagename\n'=1+1\n' @x\n-2.5\n'-2+3\n\"a,\"\"b\"\"\nc\\d\"\n\"'\t+1\"\n\"\"\n"));
    assertThat(files(), contains("_SUCCESS", "extract-00000.csv", "notes.csv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"post_pagename", "post_pagename,session_id"})
  void joinsOnlyOnRealIdsAndReportsBothSides(String select) throws IOException {
    write(
        hit(1, "a").with("mcvisid", "01"),
        hit(2, "b").with("mcvisid", "01"),
        hit(3, "c").with("mcvisid", "02"),
        hit(4, "d").with("mcvisid", "000"),
        hit(5, "e"));
    Path crm =
        Files.writeString(
            folder.resolve("crm.csv"),
            "tier;ECID;post_pagename\ngold;01;x\nlost;2;y\nzero;000;\nzero;000;\nblank;;\n");
    String summary = extract("--select=" + select, "--join=" + crm, "--on=mcvisid:ecid").summary();
    assertThat(
        query("SELECT post_pagename, tier, join_post_pagename FROM hits ORDER BY 1"),
        contains("a gold x", "b gold x", "c null null", "d null null", "e null null"));
    assertThat(
        summary,
        containsString(
            "5 rows read 5 written Hits 2 matched 1 unmatched 2 unmatched, with a blank"));
    assertThat(
        summary,
        containsString("file 1 matched 1 unmatched, listed in _unmatched/ 3 unmatched, with"));
    assertThat(
        Files.readString(out.resolve("_unmatched/extract-00000.jsonl")),
        is("{\"key\":\"2\",\"line\":3}\n"));
  }

  @Test
  void joinsParquetOnFootfallsOwnIds() throws IOException {
    AdobeFeed.create().write(feed, Traffic.adobe().withHits(300).withDays(1));
    OutputFolder tables = CommandResult.output("analyze", feed, folder);
    CommandResult.output("visitors", folder, folder);
    extract("--select=visitor_id", "--join=" + tables.files("visitors").get(0), "--on=visitor_id")
        .summary();
    assertThat(
        query("SELECT DISTINCT visitor_id, sessions FROM hits ORDER BY 1"),
        is(query("SELECT visitor_id, count(*) FROM sessions GROUP BY 1 ORDER BY 1")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mcvisid,tier/7,a/8,b/7,a | mcvisid 7 more than once (lines 2 and 4)
          mcvisid,tier/1.2E+37,a   | a spreadsheet has rounded it
          mcvisid,tier/7           | On line 2
          ecid,tier/7,a            | --on=mcvisid:NAME
          """)
  void aFailedJoinLeavesTheEarlierExtract(String rows, String message) throws IOException {
    write(hit(1, "home"));
    extract("--select=post_pagename").summary();
    Path crm = Files.writeString(folder.resolve("crm.csv"), rows.replace('/', '\n'));
    assertThat(extract("--select=visitor_id", "--join=" + crm).refusal(), containsString(message));
    assertThat(query("SELECT * FROM hits"), contains("home"));
    assertThat(files(), contains("_SUCCESS", "extract-00000.parquet"));
  }

  @Test
  void keepsRejectedRowsAndRefusesAFeedOfNothingElse() throws IOException {
    write(hit(1, "home"), hit(2, "odd").with("visit_num", "x"));
    assertThat(extract("--select=post_pagename").summary(), containsString("1 rejected"));
    assertThat(
        Files.readString(out.resolve("_rejects/extract-00000.jsonl")),
        allOf(containsString("\"line\":2"), containsString("odd")));
    write(hit(2, "odd").with("visit_num", "x"));
    assertThat(extract("--select=post_pagename").refusal(), containsString("1 of 1 rows"));
  }

  @Test
  void anExtractOfNoRowsStillHasItsColumns() throws IOException {
    write(hit(1, "bot").with("exclude_hit", 4));
    extract("--select=visitor_id,date_time", "--outputFormat=csv").summary();
    assertThat(Files.readString(out.resolve("extract-00000.csv")), is("visitor_id,date_time\n"));
  }

  @Test
  void refusesWrongFlags() throws IOException {
    write(hit(1, "home"));
    assertThat(extract().refusal(), containsString("--select is missing"));
    assertThat(
        extract("--select=post_pagenam").refusal(), containsString("Did you mean post_pagename?"));
    assertThat(
        extract("--select=browser", "--on=mcvisid").refusal(), containsString("--join is missing"));
  }

  private static Row hit(int number, String page) {
    return Row.hit("1:2", NOON.plusSeconds(number))
        .inVisit(1, NOON, number)
        .with("post_pagename", page);
  }

  private void write(Row... hits) throws IOException {
    AdobeFeed.create().write(feed, List.of(hits));
  }

  private CommandResult extract(String... flags) {
    return CommandResult.of("extract", feed, out, flags);
  }

  private List<String> query(String sql) {
    return lines(OutputFolder.of(folder), sql);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(out)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
