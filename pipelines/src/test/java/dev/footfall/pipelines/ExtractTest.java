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

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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
