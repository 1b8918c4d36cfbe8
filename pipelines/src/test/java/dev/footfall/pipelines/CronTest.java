package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a scheduled job meets from day to day. */
class CronTest {
  private static final Traffic TABLE = Traffic.table().withDays(4).withHits(600);
  private static final Traffic ADOBE = Traffic.adobe().withDays(4).withHits(600);

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void aRunWithNothingNewLeavesTheTablesAlone() throws IOException {
    daily.runEach(List.of(ADOBE.day(0), ADOBE.day(1)));
    Map<String, String> before = daily.tableContents();

    assertThat(
        daily.analyze().summary(),
        containsString("Skipped 2 files already read. There is nothing new to read."));
    assertThat(daily.analyze("--rebuild").summary(), containsString("nothing new"));
    assertThat(daily.tableContents(), is(before));

    daily.runEach(List.of(ADOBE.day(2), ADOBE.day(3)));
    assertThat(daily.tables(), agreesWith(Oracle.of(ADOBE)));
  }

  @Test
  void aFileIsKnownByItsContentUnderAnyNameOrTime() throws IOException {
    daily.runEach(List.of(TABLE.day(0)));
    Path first = daily.inbox().resolve("0.csv");
    Files.copy(first, daily.inbox().resolve("copy of 0.csv"));
    Files.setLastModifiedTime(first, FileTime.fromMillis(0));
    daily.deliver("1", TABLE.day(1));
    daily.deliver("1 again", TABLE.day(1));

    assertThat(daily.analyze().summary(), containsString("Skipped 3 files"));
    assertThat(daily.tables(), agreesWith(Oracle.of(Iterables.concat(TABLE.day(0), TABLE.day(1)))));
  }

  @Test
  void aDeliveryThatMovesOrIsRenamedIsSkipped() throws IOException {
    daily.runEach(List.of(ADOBE.day(0)));
    Path archive = folder.resolve("archive");
    Files.move(daily.inbox(), archive);
    Path renamed =
        Files.copy(archive.resolve("01-demoshop_2026-03-01.tsv.gz"), folder.resolve("hits.gz"));

    for (Path input : List.of(archive, renamed)) {
      assertThat(
          CommandResult.of("analyze", input, daily.output()).summary(),
          containsString("Skipped 1 file already read. There is nothing new"));
    }
  }

  @Test
  void hourlyDeliveriesOfTwoSuitesAddUpAndYesterdayCanStillBeMended() throws IOException {
    List<Row> rows = Lists.newArrayList(ADOBE.withHits(800));
    ADOBE.withSeed(2).withHits(200).forEach(row -> rows.add(row.with("username", "outlet")));
    Map<String, List<Row>> batches = new TreeMap<>();
    for (Row row : rows) {
      LocalDateTime time = row.localTime(ZoneOffset.UTC);
      batches
          .computeIfAbsent(time.toLocalDate() + " " + time.getHour() / 6, key -> new ArrayList<>())
          .add(row);
    }
    AdobeFeed hourly = AdobeFeed.create().hourly();
    for (List<Row> batch : batches.values()) {
      hourly.write(daily.inbox(), batch);
      daily.analyze("--allowedLateness=1h").summary();
    }
    assertThat(daily.tables(), agreesWith(Oracle.of(rows)));

    List<Row> corrected = new ArrayList<>(batches.get("2026-03-02 2"));
    rows.removeAll(corrected);
    corrected.replaceAll(row -> row.with("post_pagename", "mended"));
    rows.addAll(corrected);
    hourly.write(daily.inbox(), corrected);
    daily.discard("_20260301-");
    daily.analyze("--rebuild").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(rows)));
  }

  @Test
  void pathsMayBeRelativeAndTheOutputMayMove() throws IOException {
    Path here = Path.of("").toAbsolutePath();
    daily.deliver("0", TABLE.day(0));
    new DailyFolder(here.relativize(daily.inbox()), here.relativize(daily.output()))
        .analyze()
        .summary();
    DailyFolder moved =
        new DailyFolder(daily.inbox(), Files.move(daily.output(), folder.resolve("new [place]")));
    moved.deliver("rest", Iterables.concat(TABLE.day(1), TABLE.day(2), TABLE.day(3)));

    assertThat(moved.analyze().summary(), containsString("Skipped 1 file"));
    Files.move(moved.output(), daily.output());
    assertThat(daily.tables(), agreesWith(Oracle.of(TABLE)));
  }

  @Test
  void resultsInsideTheInputFolderAreNotReadBack() throws IOException {
    DailyFolder nested = new DailyFolder(daily.inbox(), daily.inbox().resolve("tables"));
    for (int day = 0; day < 4; day++) {
      nested.deliver("day" + day, TABLE.day(day));
      nested.analyze().summary();
      CommandResult.of("visitors", nested.output(), nested.output()).summary();
    }
    assertThat(nested.tables(), agreesWith(Oracle.of(TABLE)));
  }

  @Test
  void aGapInTheDaysGetsOneWarning() throws IOException {
    daily.runEach(List.of(ADOBE.day(0)));
    daily.deliver("", ADOBE.day(3));

    assertThat(
        daily.analyze().err(),
        containsString("gap in the days: demoshop has no rows on 2026-03-02 to 2026-03-03"));
    daily.deliver("", ADOBE.withDays(5).day(4));
    assertThat(daily.analyze().err(), not(containsString("gap")));
  }

  @Test
  void flagsThatChangeNoResultAreAccepted() throws IOException {
    daily.runEach(List.of(TABLE.day(0)), "--sessionGap=1h", "--models=linear,last_touch");
    daily.deliver("rest", Iterables.concat(TABLE.day(1), TABLE.day(2), TABLE.day(3)));
    daily
        .analyze(
            "--sessionGap=PT60M",
            "--models=last_touch,linear",
            "--lookback=30d",
            "--allowedLateness=2h")
        .summary();

    assertThat(
        daily.tables(),
        agreesWith(
            Oracle.of(TABLE)
                .withSessionGap(Duration.ofHours(1))
                .withModels("linear", "last_touch")));
  }

  @Test
  void eachFileKeepsTheColumnsThatItWasReadWith() throws IOException {
    Path web = Files.writeString(folder.resolve("web.csv"), "who,at\nann,2026-03-01 10:00:00\n");
    Path app = Files.writeString(folder.resolve("app.csv"), "id,ts\nann,2026-03-01 10:40:00\n");
    for (int round = 0; round < 2; round++) {
      CommandResult.output(
          "analyze", web, daily.output(), "--columns=visitor_id:who,event_time:at");
      CommandResult.output("analyze", app, daily.output(), "--columns=visitor_id:id,event_time:ts");
    }
    assertThat(lines(daily.tables(), "SELECT events FROM sessions"), contains("1", "1"));

    DailyFolder.run("analyze", "--output=" + daily.output(), "--rebuild", "--sessionGap=1h")
        .summary();
    assertThat(lines(daily.tables(), "SELECT events FROM sessions"), contains("2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3a://bucket/out", "gs://bucket/out", "s3://"})
  void anAddressThatIsNotS3NeverBecomesALocalFolder(String output) throws IOException {
    daily.deliver("0", TABLE.day(0));
    assertThat(
        DailyFolder.run("analyze", "--input=" + daily.inbox(), "--output=" + output).refusal(),
        containsString("Cannot keep tables at " + output));
  }
}
