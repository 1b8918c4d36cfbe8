package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static dev.footfall.testing.FolderMatchers.hasFiguresOf;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However the rows are dealt out to runs, the tables are those of one run. */
class DailyRunsTest {
  private static final Instant MIDNIGHT = Instant.parse("2026-03-02T00:00:00Z");

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @ParameterizedTest
  @CsvSource({"adobe,1", "adobe,2", "table,3"})
  void aRunADayGivesTheTablesOfOneRunAndNeverReadsOldInput(String source, int seed)
      throws IOException {
    List<Row> rows = traffic(source, seed).rows();
    Oracle oracle = oracle(rows, source, seed);
    String[] flags = oracle.flags().toArray(String[]::new);
    int day = 0;
    for (List<Row> delivery : Rows.byDay(rows).values()) {
      daily.deliver("day" + day, delivery);
      // Later runs leave the flags out, and shuffle the state into other buckets.
      daily.analyze(day++ == 0 ? flags : new String[] {"--buckets=" + (1 + day % 3)}).summary();
      daily.emptyInbox();
    }
    daily.deliver("all", rows);
    OutputFolder once =
        CommandResult.output("analyze", daily.inbox(), folder.resolve("once"), flags);

    assertThat(
        daily.tables(), allOf(agreesWith(oracle), hasFiguresOf(oracle), hasSameTablesAs(once)));
    assertThat(daily.tables(), hasCountsThatAddUp());
    assertThat(daily.tables().counts(), is(oracle.counts()));
  }

  @ParameterizedTest
  @CsvSource({"adobe,6,2h", "table,4,1d", "table,5,5m"})
  void anyCutOfTheRowsGivesTheOraclesTables(String source, int seed, String lateness)
      throws IOException {
    List<Row> rows = traffic(source, seed).rows();
    Oracle oracle = oracle(rows, source, seed);
    List<String> flags = new ArrayList<>(oracle.flags());
    flags.add("--allowedLateness=" + lateness);
    LocalDateTime period = LocalDateTime.of(2026, 3, 1, 0, 0);
    for (List<Row> piece : Rows.cut(rows, 7, seed)) {
      period = period.plusDays(1);
      if (source.equals("adobe")) {
        AdobeFeed.create().writeDelivery(daily.inbox(), period, Rows.shuffle(piece, seed));
      } else {
        daily.deliver(period.toLocalDate().toString(), Rows.shuffle(piece, seed));
      }
      daily.analyze(flags.toArray(String[]::new)).summary();
    }

    assertThat(daily.tables(), allOf(agreesWith(oracle), hasFiguresOf(oracle)));
    assertThat(daily.tables().counts(), is(oracle.counts()));
  }

  private static Traffic traffic(String source, int seed) {
    return (source.equals("adobe") ? Traffic.adobe() : Traffic.table().withPeople())
        .withSeed(seed)
        .withDays(6)
        .withHits(1_500);
  }

  /** Windows shorter than the data make state expire between runs. */
  private static Oracle oracle(List<Row> rows, String source, int seed) {
    Oracle plain = Oracle.of(rows);
    Oracle brief =
        plain
            .withLookback(Duration.ofHours(30))
            .withClickWindow(Duration.ofHours(20))
            .withSessionsByGap();
    return switch (seed % 3) {
      case 1 -> plain;
      case 2 ->
          source.equals("adobe")
              ? brief.withKeep("post_evar5").withMetrics("event12").withGoal("event12")
              : brief.withKeep("device").withTimeZone(ZoneId.of("Asia/Kolkata"));
      default -> plain.withSessionLookback().withTouches("referrer", "impression");
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"1d", "0s"})
  void sessionsOrdersTouchesAndCopiesCrossRuns(String lateness) throws IOException {
    Row sentTwice = Row.event("cat", MIDNIGHT.minusSeconds(60)).with("event_id", "e1");
    Row line = Row.event("bob", MIDNIGHT.minusSeconds(300)).with("order_id", "o1");
    List<Row> first = new ArrayList<>(crowd(MIDNIGHT.minusSeconds(600)));
    first.add(Row.event("ann", MIDNIGHT.minusSeconds(120)).with("campaign", "spring"));
    first.add(line.with("product_id", "hat").with("revenue", 10));
    first.add(sentTwice);
    first.add(Row.event("early", Instant.parse("1970-01-01T00:00:05Z")));
    first.add(Row.event("ann", Instant.parse("2099-01-01T00:00:00Z")));
    List<Row> second = new ArrayList<>(crowd(MIDNIGHT.plusSeconds(80_000)));
    second.add(Row.event("ann", MIDNIGHT.plusSeconds(120)));
    second.add(
        line.with("event_time", MIDNIGHT.plusSeconds(5))
            .with("product_id", "cap")
            .with("revenue", 5));
    second.add(sentTwice);
    second.add(Row.event("bob", Instant.parse("2099-06-01T00:00:00Z")));
    Instant weekLater = MIDNIGHT.plus(Duration.ofDays(7));
    List<Row> third = new ArrayList<>(crowd(weekLater));
    third.add(Row.event("ann", weekLater).with("order_id", "o2").with("revenue", 40));

    daily.runEach(List.of(first, second, third), "--allowedLateness=" + lateness);

    OutputFolder tables = daily.tables();
    assertThat(tables, agreesWith(Oracle.of(Iterables.concat(first, second, third))));
    assertThat(
        lines(tables, "SELECT date, events FROM sessions WHERE visitor_id = 'ann' ORDER BY 1"),
        contains("2026-03-01 2", "2026-03-09 1", "2099-01-01 1"));
    assertThat(
        lines(
            tables, "SELECT campaign, revenue FROM attribution WHERE model = 'linear' ORDER BY 2"),
        contains("null 15", "spring 40"));
    assertThat(tables.counts().get("duplicates"), is(1L));
    assertThat(tables.counts().get("rejected"), is(0L));
  }

  /** Enough visitors at one time to move a horizon. */
  private static List<Row> crowd(Instant time) {
    return IntStream.range(0, 12).mapToObj(i -> Row.event("visitor" + i, time)).toList();
  }

  @Test
  void finalRowsNeverChangeAndADayHasAtMostTwoFiles() throws IOException {
    Traffic traffic = Traffic.adobe().withDays(5).withHits(1_000);
    Map<String, String> settled = new TreeMap<>();
    for (int day = 0; day < 5; day++) {
      daily.deliver("", traffic.day(day));
      daily.analyze().summary();
      Map<String, String> files = daily.tableContents();
      assertThat(files.entrySet().containsAll(settled.entrySet()), is(true));
      settled.putAll(Maps.filterKeys(files, path -> !path.endsWith("-open.parquet")));
      Map<String, Long> perDay =
          files.keySet().stream()
              .collect(
                  Collectors.groupingBy(
                      path -> path.replaceAll("/run-.*", ""), Collectors.counting()));
      assertThat(
          perDay.toString(), perDay.values(), everyItem(lessThanOrEqualTo(day == 0 ? 1L : 2L)));
    }
    assertThat(
        lines(daily.tables(), "SELECT is_open FROM daily ORDER BY date"),
        contains("false", "false", "false", "true", "true"));
  }

  @Test
  void theStateStopsGrowing() throws IOException {
    Traffic traffic = Traffic.adobe().withDays(18).withHits(5_400);
    List<Long> sizes = new ArrayList<>();
    for (int day = 0; day < 18; day++) {
      // Ten hits each evening move the horizon, so that every run settles a day of its own.
      Instant evening =
          LocalDate.of(2026, 3, 1 + day).atTime(23, 0).atZone(Traffic.SUITE_ZONE).toInstant();
      Row late = Row.hit("1:" + day, evening).inSuiteZone(Traffic.SUITE_ZONE);
      daily.deliver("", Iterables.concat(traffic.day(day), Collections.nCopies(10, late)));
      daily
          .analyze(
              "--lookback=2d",
              "--clickWindow=2d",
              "--viewWindow=2d",
              "--refundWindow=2d",
              "--tables=daily")
          .summary();
      sizes.add(PathUtils.sizeOfDirectory(daily.output().resolve("_state")));
    }
    assertThat(sizes.toString(), sizes.get(17), lessThan(sizes.get(11) * 11 / 10));
    assertThat(daily.contents().keySet(), not(hasItem(startsWith("_state/000010/"))));
    assertThat(daily.contents().keySet(), hasItem(startsWith("_state/000011/")));
  }

  @Test
  void eachAccountHasItsOwnHorizonAndAQuietOneSettlesToo() throws IOException {
    Traffic busy = Traffic.table().withDays(6).withHits(600);
    List<Row> all = new ArrayList<>();
    for (int day = 0; day < 6; day++) {
      List<Row> rows = Lists.newArrayList(busy.day(day));
      Instant lastYear = MIDNIGHT.minus(Duration.ofDays(300 - day));
      crowd(lastYear).subList(0, 4).forEach(row -> rows.add(row.with("account", "quiet")));
      daily.deliver("day" + day, rows);
      daily.analyze().summary();
      all.addAll(rows);
    }

    assertThat(daily.tables(), agreesWith(Oracle.of(all)));
    assertThat(
        daily.lastManifest().path("horizons").path("quiet").asText(), is("2025-05-08T00:00:00Z"));
  }

  @Test
  void sampledRunsKeepTheVisitorsOfOneSampledRun() throws IOException {
    daily.runEach(Rows.byDay(Traffic.table().withHits(900)).values(), "--sample=0.3");
    OutputFolder once =
        CommandResult.output("analyze", daily.inbox(), folder.resolve("once"), "--sample=0.3");

    assertThat(daily.tables(), hasSameTablesAs(once));
    assertThat(daily.tables().counts(), is(once.counts()));
  }
}
