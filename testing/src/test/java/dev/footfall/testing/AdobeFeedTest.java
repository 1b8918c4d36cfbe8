package dev.footfall.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.testing.AdobeFeed.Packaging;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AdobeFeedTest {
  private static final Row HIT = Row.hit("1:2", Instant.parse("2026-03-01T09:30:00Z"));
  private static final Traffic DAY = Traffic.adobe().withDays(1).withHits(301);

  @TempDir Path folder;

  @Test
  void escapesTabsNewlinesAndBackslashes() {
    byte[] line = AdobeFeed.create().line(HIT.with("post_pagename", "é\tb\nc\\"));
    assertThat(new String(line, UTF_8), containsString("\té\\\tb\\\nc\\\\\t"));
  }

  @Test
  void putsEachValueUnderItsName() {
    AdobeFeed feed = AdobeFeed.create().wide().withColumns("prop7").withoutColumns("hit_source");
    String[] fields = new String(feed.line(HIT.with("prop7", "x")), UTF_8).split("\t", -1);
    assertThat(fields.length, is(1_199));
    assertThat(fields[feed.columns().indexOf("prop7")], is("x"));
    assertThat(fields[feed.columns().indexOf("date_time")], is("2026-03-01 09:30:00"));
  }

  @Test
  void refusesAColumnItWouldLose() {
    assertThrows(
        IllegalArgumentException.class, () -> AdobeFeed.create().line(HIT.with("prop7", "x")));
  }

  @Test
  void theManifestDescribesEachPart() throws IOException {
    List<Path> files = AdobeFeed.create().withParts(2).write(folder, DAY);
    assertThat(
        names(files),
        contains(
            "01-demoshop_2026-03-01.tsv.gz",
            "02-demoshop_2026-03-01.tsv.gz",
            "demoshop_2026-03-01-lookup_data.tar.gz",
            "demoshop_2026-03-01.txt"));
    byte[] part = Files.readAllBytes(files.get(1));
    String manifest = Files.readString(files.get(3));
    assertThat(manifest, containsString("Data-Files: 2\nTotal-Records: 301\n"));
    assertThat(
        manifest,
        containsString(
            DigestUtils.md5Hex(part) + "\nFile-Size: " + part.length + "\nRecord-Count: 150\n"));
  }

  @Test
  void hourlyDeliveriesTakeRowsInAnyOrder() throws IOException {
    Row earlier = Row.hit("1:2", HIT.time().minusSeconds(3_600));
    AdobeFeed feed = AdobeFeed.create().hourly().withPackaging(Packaging.ZIP).withoutManifest();
    assertThat(
        names(feed.write(folder, List.of(HIT, earlier, HIT))),
        contains("demoshop_20260301-080000.zip", "demoshop_20260301-090000.zip"));
    assertThat(feed.write(folder, DAY.withHits(3_000)), hasSize(24));
  }

  @ParameterizedTest
  @EnumSource
  void everyPackagingHoldsTheSameHitsAndHeader(Packaging packaging) throws IOException {
    AdobeFeed feed = AdobeFeed.create().withPackaging(packaging).withoutManifest();
    Map<String, String> entries = new HashMap<>();
    for (Path file : feed.write(folder, DAY)) {
      entries.putAll(unpack(file));
    }
    assertThat(
        entries.getOrDefault("hit_data.tsv", entries.get("01-demoshop_2026-03-01.tsv")),
        is(Files.readString(feed.writeHits(folder.resolve("bare.tsv"), DAY))));
    assertThat(entries.get("column_headers.tsv"), is(String.join("\t", feed.columns()) + "\n"));
  }

  @Test
  void wideRowsHaveTheSizeAndCompressionOfRealOnes() throws IOException {
    Path part = AdobeFeed.create().wide().write(folder, DAY.withHits(5_000)).get(0);
    double bytes = unpack(part).values().iterator().next().length();
    assertThat(bytes / 5_000, closeTo(2_500, 150));
    assertThat(bytes / Files.size(part), closeTo(12, 4));
  }

  private static List<String> names(List<Path> files) {
    return files.stream().map(file -> file.getFileName().toString()).toList();
  }

  private static Map<String, String> unpack(Path file) throws IOException {
    String name = file.getFileName().toString();
    try (InputStream in = Files.newInputStream(file)) {
      if (name.endsWith(".tsv.gz")) {
        return Map.of(
            name.replace(".gz", ""), new String(new GZIPInputStream(in).readAllBytes(), UTF_8));
      }
      ArchiveInputStream<?> archive =
          name.endsWith(".zip")
              ? new ZipArchiveInputStream(in)
              : new TarArchiveInputStream(new GZIPInputStream(in));
      Map<String, String> entries = new HashMap<>();
      for (ArchiveEntry entry; (entry = archive.getNextEntry()) != null; ) {
        entries.put(entry.getName(), new String(archive.readAllBytes(), UTF_8));
      }
      return entries;
    }
  }
}
