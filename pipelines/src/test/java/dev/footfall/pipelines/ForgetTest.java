package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.in;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After {@code forget}, a folder is what it would be had the visitors never come. */
class ForgetTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @ParameterizedTest
  @CsvSource({"adobe,1d", "table,2h"})
  void theyAreGoneFromRowsTotalsAndStateAndStayOut(String source, String lateness)
      throws IOException {
    boolean adobe = source.equals("adobe");
    Traffic traffic = (adobe ? Traffic.adobe() : Traffic.table()).withDays(6).withHits(2_400);
    UnaryOperator<Oracle> settings =
        oracle ->
            adobe
                ? oracle.withMetrics("event12").withGoal("event12").withKeep("post_evar5")
                : oracle.withTimeZone(ZoneId.of("Asia/Kolkata"));
    List<String> flags = new ArrayList<>(settings.apply(Oracle.of(List.of())).flags());
    flags.add("--allowedLateness=" + lateness);
    List<List<Row>> days = new ArrayList<>(Rows.byDay(traffic).values());
    daily.runEach(days.subList(0, 4), flags.toArray(String[]::new));
    CommandResult.of("visitors", daily.output(), daily.output()).summary();
    List<String> ids =
        lines(daily.tables(), "SELECT DISTINCT visitor_id FROM events WHERE md5(visitor_id) < '6'");
    Function<Integer, Oracle> others =
        count ->
            settings.apply(
                Oracle.of(
                    Iterables.filter(
                        Iterables.concat(days.subList(0, count)),
                        row -> !ids.contains(DailyFolder.visitorOf(row)))));

    daily.forget(ids.subList(0, 5)).summary();
    assertThat(
        daily.forget(ids).summary(),
        containsString((ids.size() - 5) + " erased, 5 erased before, 0 not found"));
    assertThat(daily.tables(), agreesWith(others.apply(4)));
    assertThat(storedIds(), everyItem(not(in(ids))));
    assertThat(storedIds(), not(empty()));

    daily.deliver("4", days.get(4));
    daily.analyze().summary();
    assertThat(daily.tables(), agreesWith(others.apply(5)));
    assertThat(daily.lastManifest().at("/excluded_by_reason/forgotten").asInt(), greaterThan(0));

    days.get(2).subList(10, 30).clear();
    daily.deliver("2", days.get(2));
    daily.deliver("5", days.get(5));
    String rebuilt = daily.analyze("--rebuild").summary();
    assertThat(rebuilt, containsString("state after run 2"));
    assertThat(daily.tables(), allOf(agreesWith(others.apply(6)), hasCountsThatAddUp()));

    String fromNothing = daily.analyze("--rebuild", "--viewWindow=29d").summary();
    assertThat(daily.tables(), agreesWith(others.apply(6)));
    assertThat(accountFigures(rebuilt), is(accountFigures(fromNothing)));
  }

  /** Only a run from the beginning can count the visitors. */
  private static String accountFigures(String summary) {
    return summary.substring(summary.indexOf("Account")).replaceAll("[\\d,]+ visitors ", "");
  }

  /** The ids in every kept state, and in the table of {@code visitors}. */
  private Set<String> storedIds() throws IOException {
    Set<String> ids = new HashSet<>(lines(daily.tables(), "SELECT visitor_id FROM visitors"));
    for (String path : daily.contents().keySet()) {
      if (path.matches("_state/\\d+/\\d+\\.state")) {
        KeptState.forEachKey(
            daily.output().resolve(path).toString(), (kept, state) -> ids.add(kept.key().key()));
      }
    }
    return ids;
  }

  @Test
  void rejectsLoseTheirTextNowAndLater() throws IOException {
    List<String> ids = List.of("ann-1", "Zm9v==", "Lee, \"Jo\"", "1234567890123:98765432109876");
    List<Row> rows = new ArrayList<>(List.of(Row.event("bob", NOON)));
    for (String id : Iterables.concat(ids, List.of("ann-10"))) {
      rows.add(Row.event(id, NOON).with("event_time", "never"));
    }
    daily.runEach(List.of(rows));
    daily.forget(ids).summary();
    // In the same order they would be the start of the first file, and skipped.
    daily.deliver("again", Lists.reverse(rows.subList(0, 5)));

    assertThat(daily.analyze().summary(), not(containsString("never")));
    assertThat(
        lines(daily.tables(), "SELECT raw FROM rejects WHERE raw <> ''"),
        contains(startsWith("ann-10,")));
    assertThat(daily.tables().value("SELECT count(*) FROM rejects"), is(9L));
  }

  @Test
  void aRejectedHitIsKnownByTheHalvesOfItsId() throws IOException {
    Row bad = Row.hit("11:22", NOON).with("post_cust_hit_time_gmt", "never");
    daily.runEach(List.of(List.of(Row.hit("11:23", NOON), bad, bad.with("post_visid_low", 23))));
    daily.forget(List.of("11:22")).summary();

    assertThat(
        lines(daily.tables(), "SELECT raw = '' FROM rejects ORDER BY line"),
        contains("true", "false"));
  }

  @Test
  void anIdIsErasedInEveryAccountAndEmptiedTablesCanStillBeRead() throws IOException {
    Row order = Row.event("ann", NOON).with("order_id", "1").with("revenue", 9);
    daily.runEach(List.of(List.of(order, order.with("account", "other"))));
    CommandResult result = daily.forget(List.of("ann", "", "nobody"));

    assertThat(result.summary(), containsString("1 erased, 0 erased before, 1 not found"));
    assertThat(result.err(), containsString("No visitor has the id on line 3 of"));
    assertThat(daily.tables(), agreesWith(Oracle.of(List.of())));
    assertThat(daily.lastManifest().toString(), not(containsString("nobody")));
  }

  @Test
  void totalsThatCannotBeCorrectedAreLeftWithAWarning() throws IOException {
    daily.runEach(
        List.of(List.of(Row.event("ann", NOON), Row.event("bob", NOON))),
        "--tables=sessions,daily");

    assertThat(daily.forget(List.of("ann")).err(), containsString("still count these visitors"));
    assertThat(lines(daily.tables(), "SELECT visitor_id FROM sessions"), contains("bob"));
    assertThat(lines(daily.tables(), "SELECT visitors FROM daily"), contains("2"));
  }

  @Test
  void aFolderWithNoRunIsRefusedAndNotMade() throws IOException {
    assertThat(daily.forget(List.of("ann")).refusal(), containsString("holds no run of analyze"));
    assertThat(Files.exists(daily.output()), is(false));
  }
}
