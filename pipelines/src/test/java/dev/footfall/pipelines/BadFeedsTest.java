package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.AdobeFeed.Packaging;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad row is a reject; a bad delivery stops the run, and changes nothing. */
class BadFeedsTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final List<Row> ROWS = Traffic.adobe().withHits(300).withDays(1).rows();
  private static final AdobeFeed FEED = AdobeFeed.create();
  private static final String PART = "02-demoshop_2026-03-01.tsv.gz";

  @TempDir Path in;
  @TempDir Path out;

  private static String line(Row row) {
    return new String(FEED.line(row), UTF_8);
  }

  private Path bareFile(List<String> rows) throws IOException {
    Path file = FEED.writeHeader(in.resolve("hit_data.tsv"));
    return Files.write(file, rows, StandardOpenOption.APPEND);
  }

  private void assertRefused(Path input, String... expected) throws IOException {
    String message = CommandResult.of("analyze", input, out).refusal();
    for (String part : expected) {
      assertThat(message, containsString(part));
    }
    assertThat(message, not(containsString("\tat ")));
    try (Stream<Path> left = Files.walk(out)) {
      assertThat(left.filter(Files::isRegularFile).toList(), empty());
    }
  }

  private static void cutInHalf(Path file) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));
  }

  @Test
  void badRowsAreRejectedWithTheirFileAndLine() throws IOException {
    Row good = Row.hit("1:2", NOON);
    String shortRow = line(good).substring(0, line(good).lastIndexOf('\t'));
    Path file =
        bareFile(
            List.of(
                line(good.with("post_pagename", "two\nlines")),
                shortRow,
                line(good) + "\textra",
                line(good.with("visit_page_num", "ten")),
                line(good.with("post_cust_hit_time_gmt", "noon")),
                line(
                    good.with("post_event_list", "1")
                        .with("post_product_list", ";boots;1;cheap"))));

    CommandResult run = CommandResult.of("analyze", file, out);
    OutputFolder tables = OutputFolder.of(out);

    assertThat(run.summary(), containsString("2 rejected as bad_number"));
    assertThat(
        lines(tables, "SELECT line, reason FROM rejects ORDER BY 1"),
        contains("4 short_row", "5 long_row", "6 bad_number", "7 bad_time", "8 bad_number"));
    assertThat(
        lines(tables, "SELECT source, raw FROM rejects WHERE line = 4"),
        contains(file + " " + shortRow));
    assertThat(tables.counts(), allOf(hasEntry("read", 6L), hasEntry("kept", 1L)));
    assertThat(tables, hasCountsThatAddUp());
  }

  @Test
  void tooManyRejectsFailTheRunUnlessTheShareIsRaised() throws IOException {
    List<String> rows = new ArrayList<>(Collections.nCopies(101, "not\ta hit"));
    ROWS.forEach(row -> rows.add(line(row)));
    Path file = bareFile(rows);

    assertRefused(file, "--maxRejectShare", "short_row");
    assertThat(
        CommandResult.output("analyze", file, out, "--maxRejectShare=0.3").counts(),
        hasEntry("rejected", 101L));
  }

  @ParameterizedTest
  @EnumSource(Packaging.class)
  void aTruncatedArchiveIsRefusedEvenWithNoManifest(Packaging packaging) throws IOException {
    Path data =
        FEED.withPackaging(packaging).withoutManifest().write(in, ROWS).stream()
            .filter(file -> !file.toString().contains("lookup_data"))
            .findFirst()
            .orElseThrow();
    cutInHalf(data);

    assertRefused(in, data.toString(), "cut short");
  }

  @Test
  void anEmptyPartIsRefused() throws IOException {
    FEED.withoutManifest().withParts(2).write(in, ROWS);
    Files.write(in.resolve(PART), new byte[0]);

    assertRefused(in, PART, "cut short");
  }

  @Test
  void allowDamagedReadsEveryWholeRowOfACutFile() throws IOException {
    List<Row> rows = IntStream.range(0, 2_000).mapToObj(id -> Row.hit("1:" + id, NOON)).toList();
    FEED.withoutManifest().write(in, rows);
    Path part = in.resolve("01-demoshop_2026-03-01.tsv.gz");
    cutInHalf(part);
    ByteArrayOutputStream left = new ByteArrayOutputStream();
    try (InputStream gzip = new GZIPInputStream(Files.newInputStream(part))) {
      assertThrows(EOFException.class, () -> gzip.transferTo(left));
    }
    String text = left.toString(UTF_8);

    CommandResult run = CommandResult.of("analyze", in, out, "--allowDamaged");

    assertThat(run.err(), allOf(containsString("cut short"), containsString("has no manifest")));
    assertThat(
        OutputFolder.of(out).counts(),
        allOf(
            hasEntry("kept", text.chars().filter(letter -> letter == '\n').count()),
            hasEntry("rejected", text.endsWith("\n") ? 0L : 1L)));
  }

  @ParameterizedTest
  @CsvSource({
    "MD5-Digest: \\w+, MD5-Digest: 0123456789abcdef0123456789abcdef, MD5 digest",
    "(Record-Count|Total-Records): \\d+, $1: 299, manifest says 299"
  })
  void aManifestThatDisagreesIsRefused(String from, String to, String said) throws IOException {
    FEED.write(in, ROWS);
    Path manifest = in.resolve("demoshop_2026-03-01.txt");
    Files.writeString(manifest, Files.readString(manifest).replaceAll(from, to));

    assertRefused(in, "demoshop_2026-03-01", said);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMissingPartIsRefused(boolean withManifest) throws IOException {
    (withManifest ? FEED : FEED.withoutManifest()).withParts(3).write(in, ROWS);
    Files.delete(in.resolve(PART));

    assertRefused(in, "02-demoshop_2026-03-01", "is missing");
  }

  @Test
  void aMissingRequiredColumnIsRefused() throws IOException {
    FEED.withoutColumns("post_visid_low").write(in, ROWS);

    assertRefused(in, "01-demoshop_2026-03-01.tsv.gz", "post_visid_low");
  }

  @Test
  void hitsWithNoHeaderAreRefused() throws IOException {
    assertRefused(FEED.writeHits(in.resolve("hit_data.tsv"), ROWS), "hit_data.tsv", "--header");
  }

  @Test
  void anEndlessLineIsRefusedAtTheLimit() throws IOException {
    assertRefused(bareFile(List.of("x".repeat(9 << 20))), "line 2", "8 MiB");
  }

  @Test
  void aRefusalLeavesEarlierResultsAsTheyWere() throws IOException {
    Traffic traffic = Traffic.adobe().withHits(400).withDays(2);
    FEED.write(in, traffic.day(0));
    CommandResult.output("analyze", in, out);
    FEED.withoutManifest().write(in, traffic.day(1));
    cutInHalf(in.resolve("01-demoshop_2026-03-02.tsv.gz"));

    assertThat(CommandResult.of("analyze", in, out).refusal(), containsString("2026-03-02"));

    assertThat(OutputFolder.of(out), agreesWith(Oracle.of(traffic.day(0))));
    assertThat(OutputFolder.of(out).manifests(), hasSize(1));
  }
}
