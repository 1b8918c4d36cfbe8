package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.AdobeFeed.Packaging;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every form in which hits arrive gives the same tables. */
class AdobeDeliveriesTest {
  private static final List<Row> ROWS = Traffic.adobe().withHits(400).withDays(2).rows();
  private static final Oracle ORACLE = Oracle.of(ROWS);
  private static final AdobeFeed FEED = AdobeFeed.create();

  @TempDir Path in;
  @TempDir Path out;

  static Stream<Arguments> forms() {
    return Stream.of(
        Arguments.of("gzipped parts", FEED.withParts(3)),
        Arguments.of("zipped parts", FEED.withPackaging(Packaging.ZIP_PARTS).withParts(2)),
        Arguments.of("one tar.gz", FEED.withPackaging(Packaging.TAR_GZ)),
        Arguments.of("one zip, no manifest", FEED.withPackaging(Packaging.ZIP).withoutManifest()),
        Arguments.of("hourly", FEED.hourly()),
        Arguments.of("1,200 columns", FEED.wide()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void readsADelivery(String name, AdobeFeed form) throws IOException {
    Oracle oracle = ORACLE.withKeep("browser");
    form.write(in, ROWS);

    OutputFolder tables = CommandResult.output("analyze", in, out, "--keep=browser");

    assertThat(tables, agreesWith(oracle, "events", "sessions"));
    assertThat(tables.counts(), is(oracle.counts()));
  }

  @Test
  void eachDeliveryHasItsOwnHeader() throws IOException {
    List<List<Row>> days = List.copyOf(Rows.byDay(ROWS).values());
    FEED.write(in, days.get(0));
    FEED.withColumns("accept_language", "prop1").write(in, days.get(1));

    assertThat(CommandResult.output("analyze", in, out), agreesWith(ORACLE, "events"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\t\r\n"})
  void readsBareHitsWithAHeaderFile(String headersEnd) throws IOException {
    Path hits = FEED.writeHits(in.resolve("hits.tsv.gz"), ROWS);
    Path header =
        Files.writeString(
            in.resolve("columns.tsv"), String.join("\t", FEED.columns()) + headersEnd);

    assertThat(
        CommandResult.output("analyze", hits, out, "--header=" + header),
        agreesWith(ORACLE, "events"));
  }

  @Test
  void readsAnUnpackedDelivery() throws IOException {
    FEED.writeHits(in.resolve("hit_data.tsv"), ROWS);
    FEED.writeHeader(in.resolve("column_headers.tsv"));
    Files.writeString(in.resolve("browser.tsv"), "1\tLynx\n");

    assertThat(CommandResult.output("analyze", in, out), agreesWith(ORACLE, "events"));
  }

  @Test
  void readsBareHitsWithATitleAByteOrderMarkAndWindowsLineEnds() throws IOException {
    Path hits = FEED.writeHitsWithHeader(in.resolve("export.tsv"), ROWS);
    Files.writeString(
        hits, ("\uFEFFHits of March\n\n" + Files.readString(hits) + "\n").replace("\n", "\r\n"));

    assertThat(CommandResult.output("analyze", hits, out), agreesWith(ORACLE, "events"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"%s\t%s\t%s\t%s\r", "\"%s\"\t\"%s\"\t\"%s\"\t\"%s\"\n", "%s;%s;%s;%s\r\n"})
  void readsHitsAsASpreadsheetSavesThem(String row) throws IOException {
    Path hits =
        Files.writeString(
            in.resolve("export.tsv"),
            row.formatted("POST_VISID_HIGH", "post_visid_low", "hit_time_gmt", "post_pagename")
                + row.formatted(1, 2, 1772366400, "café")
                + row.formatted(1, 2, 1772366460, "basket"));

    assertThat(
        lines(
            CommandResult.output("analyze", hits, out),
            "SELECT visitor_id, entry_page, duration_seconds FROM sessions"),
        contains("1:2 café 60"));
  }

  @Test
  void aNarrowFeedRunsAndSaysWhatItLacks() throws IOException {
    FEED.withoutColumns("exclude_hit", "hit_source", "customer_perspective", "duplicate_purchase")
        .write(in, ROWS);

    CommandResult run = CommandResult.of("analyze", in, out);

    assertThat(run.summary(), containsString("Read 400 rows"));
    assertThat(
        run.err(),
        allOf(
            containsString("exclude_hit (hits that Adobe excludes are counted)"),
            containsString("duplicate_purchase (repeated purchases are counted)")));
  }

  @Test
  void anEmptyDeliveryGivesTablesWithNoRows() throws IOException {
    FEED.writeDelivery(in, LocalDateTime.parse("2026-03-01T00:00"), List.of());

    OutputFolder tables = CommandResult.output("analyze", in, out);

    assertThat(tables.tables(), hasItems(Oracle.TABLES.toArray(String[]::new)));
    assertThat(lines(tables, "SELECT count(entry_page) FROM sessions"), contains("0"));
  }
}
