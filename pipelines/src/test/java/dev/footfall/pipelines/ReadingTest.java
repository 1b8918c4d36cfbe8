package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;

import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Text, placeholders and names, from a file to the tables, the summary and the manifest. */
class ReadingTest {
  private static final String HITS =
      "post_visid_high\tpost_visid_low\tpost_cust_hit_time_gmt\tpost_pagename\tpost_event_list\tpost_product_list\tpost_purchaseid\n";

  @TempDir Path folder;

  @Test
  void theSummaryAndTheManifestSayHowRowsWereUnderstood() throws IOException {
    String table =
        """
        visitor_id,event_time,event_name,order_id,revenue
        null,2026-03-01,Add To Cart,7,30
        ann,2026-03-01,Add To Cart,,n/a
        ann,2026-03-02,Purchase,7,30
        """;
    assertThat(
        analyze("day.csv", table.getBytes(UTF_8)).summary(),
        allOf(
            containsString("1 placeholders in visitor_id"),
            containsString("2 Add To Cart: other 1 Purchase: conversion"),
            containsString("1 orders 30.00 revenue")));
    assertThat(
        Files.readString(folder.resolve("out/_runs/000001.json")).replaceAll("\\s", ""),
        containsString("\"placeholders\":{\"visitor_id\":1}"));
  }

  @Test
  void xdmTakesTheUsualNamesAndKnowsPlaceholders() throws IOException {
    String events =
        """
        {'timestamp':'2026-03-01T10:00:00Z','eventType':'Order Completed','identityMap':{'CRM':[{'id':'undefined','primary':true}],'ECID':[{'id':'e'}]},'commerce':{'order':{'purchaseID':'o','priceTotal':9}}}
        {'timestamp':'2026-03-02T10:00:00Z','eventType':'sent_back','identityMap':{'ECID':[{'id':'e'}]},'commerce':{'order':{'purchaseID':'p','priceTotal':4}}}
        """;
    byte[] bytes = events.replace('\'', '"').getBytes(UTF_8);
    assertThat(analyze("x.jsonl", bytes, "--format=xdm").refusal(), containsString("--kinds"));
    analyze("x.jsonl", bytes, "--format=xdm", "--kinds=sent_back:refund").summary();
    assertThat(
        query("SELECT visitor_id, revenue FROM conversions ORDER BY 2"), contains("e -4", "e 9"));
  }

  @Test
  void anAdobeFeedInLatin1IsRefusedUntilItIsNamed() throws IOException {
    byte[] hits = (HITS + "1\t1\t1772359200\tCafé\t\t\t\n").getBytes(ISO_8859_1);
    assertThat(
        analyze("hit_data.tsv", hits).refusal(),
        allOf(containsString("line 2"), containsString("--encoding")));
    analyze("hit_data.tsv", hits, "--encoding=ISO-8859-1").summary();
    assertThat(query("SELECT page_name FROM events"), contains("Café"));
  }

  @Test
  void aCharacterThatAdobeCutIsDropped() throws IOException {
    // As Latin-1, these are the bytes of é, and the first two of €.
    String cut = "\u00c3\u00a9" + "x".repeat(96) + "\u00e2\u0082";
    String hits =
        HITS
            + "1\t1\t1772359200\t%1$s\t1\t;%1$s;1;5\tundefined\n".formatted(cut)
            + "1\t1\t1772359201\tshort\u00e2\u0082\t\t\t\n";
    analyze("hit_data.tsv", hits.getBytes(ISO_8859_1)).summary();
    assertThat(
        query("SELECT length(page_name), length(product_id), order_id, revenue FROM events"),
        contains("97 97 null 5"));
    assertThat(query("SELECT line, reason FROM rejects"), contains("3 bad_text"));
  }

  @Test
  void aPurchaseWhoseEventsASpreadsheetLostIsRejected() throws IOException {
    String hits =
        HITS
            + "1\t1\t1772359200\tHome\t1.20E+11\t\t\n1\t1\t1772359201\tThanks\t1.20E+11\t;mug;1;5\t\n";
    analyze("hit_data.tsv", hits.getBytes(UTF_8)).summary();
    assertThat(query("SELECT page_name FROM events"), contains("Home"));
    assertThat(query("SELECT line, reason FROM rejects"), contains("3 bad_number"));
  }

  @Test
  void adobeHitsMayBeSavedAsUtf16() throws IOException {
    analyze("export.tsv", (HITS + "1\t1\t1772359200\tCafé\t\t\t\n").getBytes(UTF_16)).summary();
    assertThat(query("SELECT page_name FROM events"), contains("Café"));
  }

  @Test
  void aHeaderMayEndItsLinesWithSeparatorsAndAChannelIdHaveAFraction() throws IOException {
    Path header =
        Files.writeString(
            folder.resolve("names.csv"),
            "post_visid_high,\npost_visid_low,\nhit_time_gmt,\nva_instance_event,\nva_closer_id,\n");
    byte[] hits = "1\t1\t1772359200\t1.0\t3.0\n1\t1\t1772359201\t1.0\t0.0\n".getBytes(UTF_8);
    analyze("hits.tsv", hits, "--header=" + header).summary();
    assertThat(query("SELECT channel FROM events ORDER BY event_time"), contains("3", "null"));
  }

  private CommandResult analyze(String name, byte[] bytes, String... flags) throws IOException {
    return CommandResult.of(
        "analyze", Files.write(folder.resolve(name), bytes), folder.resolve("out"), flags);
  }

  private List<String> query(String sql) {
    return lines(OutputFolder.of(folder.resolve("out")), sql);
  }
}
