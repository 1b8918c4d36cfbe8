package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.arrayContainingInAnyOrder;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.folder.internal.Json;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the ordinary run takes in by itself, and what a folder keeps for that. */
class MendTest {
  private static final Instant START = Instant.parse("2026-03-01T12:00:00Z");

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void aLateOrderCountsAndOnlyTheFilesSinceItsStateAreReplaced() throws IOException {
    runDays(0, 5);
    Map<String, String> before = daily.tableContents();

    CommandResult result = run(5, order("app", 2, "9", 500));

    assertThat(
        result.summary(),
        allOf(containsString("state after run 4"), containsString("Read 13 rows")));
    assertThat(revenues(), contains("2026-03-03 500"));
    assertThat(lines(daily.tables(), "SELECT reason FROM rejects"), is(empty()));
    before.keySet().removeAll(daily.tableContents().keySet());
    assertThat(
        Json.MAPPER.convertValue(daily.lastManifest().path("removed"), String[].class),
        arrayContainingInAnyOrder(before.keySet().toArray(String[]::new)));
    assertThat(before.keySet(), everyItem(containsString("/run-000005-")));
    assertThat(daily.lastManifest().at("/counts/kept").asInt(), is(12 + 13));
  }

  @Test
  void whatIsOlderThanEveryKeptStateWaitsForARebuildAndHoldsNothingBack() throws IOException {
    runDays(0, 10);
    daily.deliver("missed", crowd(-1, 200));
    daily.deliver("0", List.of(order("ann", 0, "1", 7)));

    CommandResult result = run(10);

    assertThat(
        result.err(),
        allOf(
            containsString("200 late rows stay in the rejects"),
            containsString("0.csv corrects rows that are older than every kept state")));
    assertThat(lines(daily.tables(), "SELECT count(*) FROM events"), contains("132"));
    assertThat(daily.rebuild().summary(), containsString("Took in 200 late rows"));
    assertThat(lines(daily.tables(), "SELECT count(*) FROM events"), contains("332"));
    assertThat(lines(daily.tables(), "SELECT reason FROM rejects"), is(empty()));
    assertThat(daily.lastManifest().at("/counts/kept").asInt(), is(332));
    assertThat(daily.tables(), hasCountsThatAddUp());
  }

  @Test
  void aLongMendLeavesItsStateWhereTheNextLateRowNeedsIt() throws IOException {
    daily.deliver(
        "backfill",
        IntStream.range(0, 20).boxed().flatMap(day -> crowd(day, 12).stream()).toList());
    daily.analyze().summary();

    assertThat(run(20, order("app", 17, "1", 1)).summary(), containsString("the beginning"));
    run(21, order("app", 18, "2", 2));
    assertThat(run(22, order("app", 19, "3", 3)).summary(), containsString("state after run 2"));

    assertThat(daily.lastManifest().path("refolded_events").asInt(), is(5 * 12 + 2));
    assertThat(revenues(), contains("2026-03-18 1", "2026-03-19 2", "2026-03-20 3"));
  }

  @Test
  void theNextDaysExportIsNeverTakenForACorrection() throws IOException {
    List<Row> week = IntStream.range(0, 8).boxed().flatMap(day -> crowd(day, 12).stream()).toList();
    daily.deliver("export", week.subList(0, 7 * 12));
    daily.analyze().summary();
    Map<String, String> before = daily.contents();

    for (List<Row> other : List.of(week.subList(12, 8 * 12), crowd(7, 13))) {
      daily.deliver("export", other);
      assertThat(daily.analyze().refusal(), containsString("Give it a new name"));
      assertThat(daily.contents(), is(before));
    }
  }

  @Test
  void aCorrectionTakesOutItsOwnRowsAndRejectsAndLetsAnotherFilesCopyStand() throws IOException {
    Row twice = order("ann", 0, "1", 10).with("event_id", "e1").with("campaign", "Spring");
    Row bad = Row.event("bob", START).with("revenue", "many");
    run(0, twice, bad, order("cat", 0, "2", 5));
    run(1, twice, bad);

    assertThat(
        run(0).summary(),
        containsString("0.csv has changed, and its rows replace those that run 1 read"));

    assertThat(revenues(), contains("2026-03-01 10"));
    assertThat(lines(daily.tables(), "SELECT source FROM rejects"), contains(endsWith("1.csv")));
    assertThat(
        daily.lastManifest().path("counts").toString(),
        is(
            "{\"read\":26,\"kept\":25,\"excluded\":0,\"duplicates\":0,\"sampled_out\":0,\"rejected\":1}"));
    daily.rebuild("--keepCase").summary();
    assertThat(lines(daily.tables(), "SELECT campaign FROM conversions"), contains("Spring"));
    run(1);
    assertThat(revenues(), is(empty()));
  }

  @Test
  void aRefundGoesBackToItsSenderOnceNoRuleGivesItToTheBuyer() throws IOException {
    run(0, order("ann", 0, "1", 10), order("clerk", 2, "1", -4));
    String sql = "SELECT visitor_id FROM conversions WHERE is_refund";
    assertThat(lines(daily.tables(), sql), contains("ann"));

    daily.rebuild("--refundWindow=1d").summary();

    assertThat(lines(daily.tables(), sql), contains("clerk"));
  }

  @Test
  void anErasureReachesWhatIsLateOrSetAside() throws IOException {
    Row twice =
        Row.event("secret-ann", START.plus(Duration.ofDays(3))).with("event_id", "secret-e");
    Row refund = order(null, 3, "secret-order", -4).with("page_name", "secret-desk");
    daily.deliver(
        "first", List.of(order("secret-ann", 2, "secret-order", 10), twice, twice, refund));
    daily.deliver("crowd", crowd(9, 12));
    daily.analyze("--lateRows=reject").summary();
    run(
        10,
        Row.event("secret-ann", START),
        Row.event("secret-phone", START).with("user_id", "secret-cat"));
    assertThat(daily.filesWith("secret"), hasItems(startsWith("_aside/"), startsWith("_late/")));

    daily.forget(List.of("secret-ann")).summary();
    assertThat(
        daily.forgetUsers(List.of("secret-cat")).summary(), containsString("devices: 1 erased"));
    daily.rebuild("--sessionGap=1h").summary();

    assertThat(daily.filesWith("secret"), is(empty()));
  }

  @Test
  void aFolderThatLacksEventsNeedsItsFilesAndSaysSo() throws IOException {
    runDays(0, 4);
    PathUtils.deleteDirectory(daily.output().resolve("events/date=2026-03-01"));
    assertThat(
        daily.rebuild("--lookback=1d").refusal(),
        allOf(containsString("0.csv"), containsString("days were deleted from the events table")));
    assertThat(
        daily.rebuild("--timeZone=Asia/Tokyo").refusal(),
        containsString("changes how rows are read"));

    daily = DailyFolder.in(folder.resolve("other"));
    daily.runEach(List.of(crowd(5, 12)), "--tables=conversions,rejects");
    daily.emptyInbox();
    assertThat(
        run(6, order("app", 0, "1", 1)).err(),
        allOf(containsString("Some late rows stay"), containsString("had no events table")));
  }

  /** A line more withdraws every row of the file by its digest, and reads it again. */
  @ParameterizedTest
  @CsvSource({
    "snowplow/enriched.tsv,--keep=useragent",
    "snowplow/xdm-events.jsonl,--format=xdm",
    "ga4/events_20260301.jsonl,--format=ga4",
    "segment/messages.jsonl,--format=segment",
    "shop/events.csv,--metrics=revenue"
  })
  void eachFormatsEventsComeBackAsTheyWereRead(String sample, String flag) throws IOException {
    Path original = Path.of(System.getProperty("footfall.root"), "samples", sample);
    Path file = Files.copy(original, daily.inbox().resolve(original.getFileName()));
    OutputFolder once = CommandResult.output("analyze", file, folder.resolve("once"), flag);
    daily.analyze(flag, "--keepCase", "--dedupWindow=0s", "--sessionGap=1m").summary();

    daily.rebuild("--keepCase=false", "--dedupWindow=1h", "--sessionGap=30m").summary();
    assertThat(daily.tables(), hasSameTablesAs(once));

    Files.writeString(file, "\n", StandardOpenOption.APPEND);
    daily.analyze().summary();
    assertThat(daily.lastManifest().path("refolded_events").toString(), is("0"));
    assertThat(daily.tables(), hasSameTablesAs(once));
  }

  private void runDays(int from, int to) throws IOException {
    for (int day = from; day < to; day++) {
      run(day);
    }
  }

  /** Runs on a day's crowd and some more rows, and deletes the input. */
  @CanIgnoreReturnValue
  private CommandResult run(int day, Row... more) throws IOException {
    daily.deliver(Integer.toString(day), Iterables.concat(crowd(day, 12), List.of(more)));
    CommandResult result = daily.analyze();
    result.summary();
    daily.emptyInbox();
    return result;
  }

  private static List<Row> crowd(int day, int size) {
    return IntStream.range(0, size)
        .mapToObj(i -> Row.event("visitor" + i, START.plus(Duration.ofDays(day))))
        .toList();
  }

  private static Row order(@Nullable String visitor, int day, String id, int revenue) {
    return Row.event(visitor, START.plus(Duration.ofDays(day)))
        .with("order_id", id)
        .with("revenue", revenue);
  }

  private List<String> revenues() {
    return lines(daily.tables(), "SELECT date, revenue FROM conversions ORDER BY date");
  }
}
