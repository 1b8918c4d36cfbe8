package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import com.google.common.collect.Iterables;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Changed flags; and late rows, missed and corrected deliveries under {@code --lateRows=reject}.
 */
class RebuildTest {
  private static final String REJECT = "--lateRows=reject";
  private static final String WITHOUT_EVENTS = "--tables=sessions,daily";
  private static final Traffic TABLE = Traffic.table().withDays(6).withHits(900);
  private static final Traffic ADOBE = Traffic.adobe().withDays(6).withHits(900);

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void lateRowsAreRejectedUntilARebuildTakesThemIn() throws IOException {
    List<List<Row>> days = days(TABLE);
    days.get(5).add(Row.event("slow", Instant.parse("2026-03-03T12:00:00Z")));
    Oracle all = Oracle.of(Iterables.concat(days));
    days.get(5).add(Row.event("unset", Instant.parse("1970-01-01T00:00:09Z")));
    daily.runEach(days.subList(0, 5), REJECT);
    daily.deliver("5", days.get(5));

    assertThat(daily.analyze().summary(), containsString("run again with --rebuild"));
    assertThat(daily.tables(), allOf(agreesWith(Oracle.of(TABLE)), hasCountsThatAddUp()));
    assertThat(lines(daily.tables(), "SELECT reason FROM rejects"), contains("late", "late"));

    daily.discard("0.csv", "1.csv", "2.csv");
    assertThat(daily.analyze("--rebuild").summary(), containsString("state after run 3"));
    assertThat(daily.tables(), agreesWith(all));
    assertThat(lines(daily.tables(), "SELECT raw FROM rejects"), contains(startsWith("unset,")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMissedDayNeedsARebuildThatNeedsNoOlderFile(boolean adobe) throws IOException {
    Traffic traffic = adobe ? ADOBE : TABLE;
    List<List<Row>> days = days(traffic);
    List<Row> missed = days.remove(3);
    daily.runEach(days, REJECT);
    daily.discard("0.csv", "1.csv", "2.csv", "03-01", "03-02", "03-03");
    daily.deliver("missed", missed);

    assertRefusedUntouched("is mostly late");
    daily.analyze("--rebuild").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(traffic)));
  }

  @Test
  void aStragglerThatIsOutOfReachDoesNotStopAMissedDay() throws IOException {
    List<List<Row>> days = days(TABLE);
    List<Row> missed = days.remove(3);
    missed.add(Row.event("offline", Instant.parse("2026-02-10T12:00:00Z")));
    daily.runEach(days, WITHOUT_EVENTS);
    daily.discard("0.csv");
    daily.deliver("missed", missed);

    assertThat(daily.analyze("--rebuild").err(), containsString("Some late rows stay"));
    assertThat(daily.tables(), agreesWith(Oracle.of(TABLE), "sessions", "daily"));
    assertThat(daily.lastManifest().path("rebuilt_from").asInt(), is(3));
    assertThat(daily.analyze("--rebuild").summary(), containsString("nothing new"));
  }

  @Test
  void aCorrectedFileTakesThePlaceOfTheOldAndCanBeTakenBack() throws IOException {
    List<List<Row>> days = days(TABLE);
    daily.runEach(days.subList(0, 5), REJECT);
    Path file = daily.inbox().resolve("3.csv");
    Path backup = Files.copy(file, folder.resolve("backup"), StandardCopyOption.COPY_ATTRIBUTES);
    days.get(3).subList(20, 60).clear();
    daily.deliver("3", days.get(3));
    daily.discard("0.csv", "1.csv", "2.csv");

    assertRefusedUntouched("3.csv has new content");
    daily.deliver("5", days.get(5));
    daily.analyze("--rebuild").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(Iterables.concat(days))));

    Files.move(backup, file, StandardCopyOption.REPLACE_EXISTING);
    assertRefusedUntouched("3.csv has new content");
    daily.analyze("--rebuild").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(TABLE)));
  }

  @ParameterizedTest
  @CsvSource({"GZIP_PARTS,1", "ZIP_PARTS,3"})
  void aDeliverySentAgainReplacesAllItsParts(AdobeFeed.Packaging packaging, int parts)
      throws IOException {
    List<List<Row>> days = days(ADOBE).subList(0, 3);
    for (List<Row> day : days) {
      AdobeFeed.create().withParts(2).write(daily.inbox(), day);
      daily.analyze(REJECT).summary();
    }
    days.get(1).subList(20, 60).clear();
    AdobeFeed.create()
        .withPackaging(packaging)
        .withParts(parts)
        .write(daily.inbox().resolve("resent"), days.get(1));
    daily.discard("03-01");

    assertRefusedUntouched("the delivery demoshop_2026-03-02");
    daily.analyze("--rebuild").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(Iterables.concat(days))));
    assertThat(daily.analyze().summary(), containsString("nothing new"));
  }

  @Test
  void theUnchangedPartOfACorrectedDeliveryIsKept() throws IOException {
    List<List<Row>> days = days(ADOBE).subList(0, 2);
    AdobeFeed feed = AdobeFeed.create().withParts(2);
    feed.write(daily.inbox(), days.get(0));
    feed.write(daily.inbox(), days.get(1));
    daily.analyze().summary();
    days.get(1).set(0, days.get(1).get(0).with("post_pagename", "mended"));
    feed.write(daily.inbox(), days.get(1));

    daily.analyze("--rebuild").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(Iterables.concat(days))));
    assertThat(daily.analyze().summary(), containsString("nothing new"));
  }

  @Test
  void aPartThatComesAfterItsDeliveryWasReadJoinsIt() throws IOException {
    List<Row> day = days(ADOBE).get(0);
    AdobeFeed.create().withParts(2).withoutManifest().write(daily.inbox(), day);
    Path part = daily.inbox().resolve("02-demoshop_2026-03-01.tsv.gz");
    Path delayed = Files.move(part, folder.resolve("delayed"));
    daily.analyze().summary();
    Files.move(delayed, part);

    daily.analyze("--rebuild").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(day)));
  }

  @Test
  void aChangedFlagRecomputesEverythingAndIsThenKept() throws IOException {
    List<List<Row>> days = days(ADOBE);
    daily.runEach(days.subList(0, 3), "--tables=daily,events");

    assertRefusedUntouched("--lookback=1d, where the folder has 30d", "--lookback=24h");
    daily.analyze("--rebuild", "--lookback=24h", "--keep=post_evar5", "--tables=all").summary();
    daily.runEach(days.subList(3, 6));
    assertThat(
        daily.tables(),
        agreesWith(Oracle.of(ADOBE).withLookback(Duration.ofDays(1)).withKeep("post_evar5")));
  }

  @Test
  void otherRatesReachOldRowsOnlyInARebuild() throws IOException {
    Row order = Row.event("ann", Instant.parse("2026-03-01T12:00:00Z")).with("order_id", "1");
    Path first = Files.writeString(folder.resolve("a.csv"), "date,currency,rate\n2026-03-01,EUR,2");
    Path second =
        Files.writeString(folder.resolve("b.csv"), "date,currency,rate\n2026-03-01,EUR,3");
    daily.deliver("0", List.of(order.with("revenue", 10).with("currency", "EUR")));
    daily.analyze("--currency=USD", "--rates=" + first).summary();

    daily.analyze("--rates=" + second).summary();
    assertThat(lines(daily.tables(), "SELECT revenue FROM daily"), contains("20"));
    daily.analyze("--rates=" + Files.move(second, folder.resolve("c.csv")), "--rebuild").summary();
    assertThat(lines(daily.tables(), "SELECT revenue FROM daily"), contains("30"));
  }

  @Test
  void changedColumnsReadTheGivenFilesAgain() throws IOException {
    Files.writeString(
        daily.inbox().resolve("log.csv"), "visitor_id,cookie,event_time\nann,c1,1772366400\n");
    daily.analyze().summary();

    assertRefusedUntouched("was read with other flags", "--columns=visitor_id:cookie");
    daily.analyze("--rebuild", "--columns=visitor_id:cookie").summary();
    assertThat(lines(daily.tables(), "SELECT visitor_id FROM events"), contains("c1"));
  }

  @Test
  void aRebuildThatLacksAFileChangesNothingUntilItIsFound() throws IOException {
    List<List<Row>> days = days(TABLE);
    List<Row> missed = days.remove(2);
    daily.runEach(days, WITHOUT_EVENTS);
    Path moved = Files.move(daily.inbox().resolve("3.csv"), folder.resolve("moved.csv"));
    daily.deliver("missed", missed);

    assertRefusedUntouched("3.csv again, which is gone", "--rebuild");
    assertRefusedUntouched("3.csv again, which is gone", "--rebuild", "--sessionGap=5m");
    daily.analyze("--rebuild", "--input=" + moved).summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(TABLE), "sessions", "daily"));
  }

  private void assertRefusedUntouched(String cause, String... flags) throws IOException {
    Map<String, String> before = daily.contents();
    assertThat(
        daily.analyze(flags).refusal(), allOf(containsString(cause), containsString("--rebuild")));
    assertThat(daily.contents(), is(before));
  }

  private static List<List<Row>> days(Traffic traffic) {
    return new ArrayList<>(Rows.byDay(traffic).values());
  }
}
