package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import com.google.common.collect.Iterables;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code expire}, and what later runs make of the days that it deleted. */
class ExpireTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final String BEFORE = "--before=2026-03-03";

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void theDaysThatRemainAreThoseOfAFolderThatKeptEverything() throws IOException {
    List<List<Row>> days =
        new ArrayList<>(
            Rows.byDay(Traffic.table().withPeople().withDays(7).withHits(1_500)).values());
    Row late = days.get(4).remove(days.get(4).size() / 2);
    daily.runEach(List.of(Iterables.concat(days.subList(0, 2)), days.get(2)));
    daily.deliver("2", Iterables.concat(days.subList(3, 5)));
    daily.analyze().summary();
    DailyFolder whole = new DailyFolder(daily.inbox(), folder.resolve("whole"));
    PathUtils.copyDirectory(daily.output(), whole.output());

    assertThat(daily.on("expire", BEFORE).summary(), containsString("Deleted"));

    assertThat(
        daily.contents().keySet(),
        everyItem(not(matchesPattern(".*date=2026-03-0[12].*|_state/00000[12]/.*"))));
    assertThat(daily.on("expire", "--before=2026-03-02").summary(), containsString("already"));
    List<String> ids = lines(daily.tables(), "SELECT min(visitor_id) FROM sessions GROUP BY date");
    for (DailyFolder each : List.of(daily, whole)) {
      each.forget(ids).summary();
      each.deliver("3", Iterables.concat(days.subList(5, 7)));
      each.analyze().summary();
    }
    for (DailyFolder each : List.of(daily, whole)) {
      each.deliver("4", List.of(late));
      each.analyze("--rebuild").summary();
    }
    for (String path : whole.tableContents().keySet()) {
      if (path.matches(".*date=2026-03-0[12].*")) {
        Files.delete(whole.output().resolve(path));
      }
    }
    assertThat(daily.tables(), allOf(hasSameTablesAs(whole.tables()), hasCountsThatAddUp()));
  }

  @Test
  void noRunOrRebuildBringsTheDaysBack() throws IOException {
    Path spend = folder.resolve("spend.csv");
    Files.writeString(spend, "date,campaign,cost\n2026-03-01,a,1\n2026-03-04,a,2\n");
    daily.runEach(List.of(hours("bob", 0, 120)), "--spend=" + spend);
    daily.on("expire", BEFORE).summary();
    Files.writeString(spend, "date,campaign,cost\n2026-03-01,a,5\n2026-03-04,a,2\n");
    daily.deliver("again", hours("secret", 0, 20));

    assertThat(daily.analyze().summary(), containsString("20 excluded by expired"));
    daily.analyze("--rebuild", "--sessionGap=2h").summary();

    assertThat(daily.filesWith("secret"), is(empty()));
    assertThat(daily.contents().keySet(), everyItem(not(matchesPattern(".*2026-03-0[12].*"))));
    assertThat(lines(daily.tables(), "SELECT count(*) FROM events"), contains("84"));
    assertThat(lines(daily.tables(), "SELECT sum(cost) FROM channels"), contains("2"));
  }

  @Test
  void rejectsOfThoseDaysGoWhateverDayTheirRunWas() throws IOException {
    List<Row> first = hours("bob", 0, 30);
    first.add(Row.event("secret-bad", NOON).with("revenue", "much"));
    List<Row> second = hours("bob", 30, 90);
    second.add(Row.event("secret-late", NOON.minusSeconds(8 * 3600)));
    second.add(Row.event("stays", NOON.plus(Duration.ofDays(4))).with("revenue", "much"));
    daily.runEach(List.of(first, second));

    daily.on("expire", BEFORE).summary();

    assertThat(daily.filesWith("secret"), is(empty()));
    assertThat(lines(daily.tables(), "SELECT raw FROM rejects"), contains(containsString("stays")));
  }

  @Test
  void anAccountThatStoppedLeavesNothingAndOneThatIsBehindIsNamed() throws IOException {
    List<Row> rows = hours("bob", 0, 120);
    hours("secret", 0, 20).forEach(row -> rows.add(row.with("account", "closed")));
    rows.add(Row.event("secret", NOON).with("account", "closed").with("order_id", "secret-1"));
    hours("eve", 30, 8).forEach(row -> rows.add(row.with("account", "slow")));
    daily.runEach(List.of(rows));

    CommandResult result = daily.on("expire", BEFORE);

    assertThat(result.err(), containsString("expired events of slow,"));
    assertThat(daily.filesWith("secret"), is(empty()));
    assertThat(lines(daily.tables(), "SELECT count(*) FROM conversions"), contains("0"));
    daily.deliver("1", hours("bob", 120, 24));
    daily.analyze().summary();
    assertThat(
        lines(daily.tables(), "SELECT account, min(date) FROM events GROUP BY 1 ORDER BY 1"),
        contains("default 2026-03-03", "slow 2026-03-03"));
  }

  @Test
  void daysThatAreNotSettledAreRefused() throws IOException {
    daily.runEach(List.of(hours("bob", 0, 3)));
    assertThat(daily.on("expire", BEFORE).refusal(), containsString("settled none yet"));
    daily.deliver("1", hours("bob", 3, 117));
    daily.analyze().summary();
    Map<String, String> before = daily.contents();

    assertThat(
        daily.on("expire", "--before=2062-03-01").refusal(),
        containsString("The latest --before for it is 2026-03-04."));
    assertThat(daily.on("expire").refusal(), containsString("--before is missing"));
    assertThat(daily.on("expire", "--before=3/1/26").refusal(), containsString("not a day"));
    assertThat(daily.contents(), is(before));
  }

  /** An event in each of some hours, counted from noon on 1 March. */
  private static List<Row> hours(String visitor, int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(hour -> Row.event(visitor, NOON.plus(Duration.ofHours(hour))))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
