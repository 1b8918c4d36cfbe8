package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasEntry;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Public deliveries, against the totals that their README gives. */
class RealFeedsTest {
  private static final String TOTALS =
      "SELECT sum(events), sum(page_views), count(*), count(DISTINCT visitor_id),"
          + " count(*) FILTER (is_bounce), sum(duration_seconds) FROM sessions";

  @TempDir Path out;

  @Test
  void aRealDeliveryGivesAdobesFigures() {
    CommandResult run =
        CommandResult.of("analyze", SharedData.find("adobe/zwitch"), out, "--keep=browser");
    OutputFolder tables = OutputFolder.of(out);

    assertThat(run.summary(), containsString("357 sessions 264 bounces 24,086 seconds"));
    assertThat(run.err(), containsString("hit_source (uploaded rows are counted)"));
    assertThat(lines(tables, TOTALS), contains("592 555 357 338 264 24086"));
    assertThat(
        lines(
            tables,
            "SELECT account, date, events, page_views, active_sessions, visitors, bounces FROM daily"),
        contains("zwitchdev 2015-07-13 592 555 357 338 264"));
    assertThat(
        lines(tables, "SELECT DISTINCT epoch(event_time) - epoch(local_time) FROM events"),
        contains("14400"));
    assertThat(lines(tables, "SELECT mode(browser) FROM events").get(0), containsString("Chrome"));
    assertThat(tables, hasCountsThatAddUp());
  }

  @Test
  void aDamagedDeliveryIsRefusedUnlessAllowed() {
    Path delivery = SharedData.find("adobe/bartekdobija");

    assertThat(
        CommandResult.of("analyze", delivery, out).refusal(),
        allOf(containsString("-suiteid_2015-02-10.tsv.gz"), containsString("--allowDamaged")));
    assertThat(OutputFolder.of(out).tables(), empty());

    OutputFolder tables = CommandResult.output("analyze", delivery, out, "--allowDamaged");
    assertThat(lines(tables, TOTALS), contains("10 10 3 3 2 846"));
    assertThat(tables.counts(), allOf(hasEntry("read", 20L), hasEntry("duplicates", 10L)));
    assertThat(lines(tables, "SELECT count(campaign) FROM events"), contains("1"));
  }

  @Test
  void hitsSavedByASpreadsheetAreReadByTheirOwnHeader() {
    Path hits = SharedData.find("adobe/bartekdobija/sample.tsv.csv");

    assertThat(
        lines(CommandResult.output("analyze", hits, out), TOTALS), contains("10 10 3 3 2 846"));
  }

  @Test
  void aLayoutWithNoPostColumnsIsReadFromThePlainOnes() throws IOException {
    Path hits = SharedData.find("adobe/msukmanowsky/hit_data.tsv");
    Path header = hits.resolveSibling("column_headers.inferred.tsv");
    List<String> names = List.of(Files.readString(header).strip().split("\t", -1));
    List<String[]> rows =
        Stream.of(Files.readString(hits, ISO_8859_1).replaceAll("(?s)\\\\.", "").split("\n"))
            .map(row -> row.split("\t", -1))
            .toList();
    long visitors =
        rows.stream()
            .map(row -> row[names.indexOf("visid_high")] + ":" + row[names.indexOf("visid_low")])
            .distinct()
            .count();

    OutputFolder tables = CommandResult.output("analyze", hits, out, "--header=" + header);

    assertThat(
        lines(tables, "SELECT count(*), count(DISTINCT visitor_id) FROM events"),
        contains(rows.size() + " " + visitors));
    assertThat(
        lines(tables, "SELECT bool_or(contains(page_name, chr(10))) FROM events"),
        contains("true"));
  }
}
