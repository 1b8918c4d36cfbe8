package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.testing.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Folders that earlier versions wrote can still be continued. */
class OlderFoldersTest {
  @TempDir Path folder;

  static List<Path> fixtures() throws IOException {
    Path all = Path.of(System.getProperty("footfall.root"), "pipelines/src/test/resources/folders");
    try (Stream<Path> each = Files.list(all)) {
      return each.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aFolderIsContinuedErasedFromAndMended(Path fixture) throws IOException {
    OlderFolder older = OlderFolder.in(fixture);
    DailyFolder daily = DailyFolder.in(folder);
    PathUtils.copyDirectory(fixture.resolve("output"), daily.output());
    List<Row> rows = Lists.newArrayList(Iterables.concat(older.read()));
    older.later().forEach(rows::addAll);

    daily.runEach(older.later());
    assertThat(
        daily.tables(), allOf(older.agreesOnceContinued(fixture, rows), hasCountsThatAddUp()));

    List<String> buyers =
        lines(daily.tables(), "SELECT min(visitor_id) FROM conversions GROUP BY date");
    daily.forget(buyers).summary();
    List<Row> corrected = older.later().get(0);
    rows.remove(corrected.remove(0));
    daily.deliver("0", corrected);
    assertThat(daily.analyze("--rebuild").summary(), containsString("state after run 4"));
    rows.removeIf(row -> buyers.contains(DailyFolder.visitorOf(row)));
    assertThat(daily.tables(), older.agreesOnceContinued(fixture, rows));
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aFolderIsContinuedCompactedAndExpired(Path fixture) throws IOException {
    OlderFolder older = OlderFolder.in(fixture);
    DailyFolder daily = DailyFolder.in(folder);
    PathUtils.copyDirectory(fixture.resolve("output"), daily.output());

    daily.on("compact").summary();
    daily.runEach(older.later(), "--buckets=3");
    assertThat(daily.on("compact").summary(), containsString("Merged"));
    assertThat(
        daily.tables(),
        older.agreesOnceContinued(
            fixture, Iterables.concat(Iterables.concat(older.read(), older.later()))));

    String sessions = "SELECT * FROM sessions %s ORDER BY session_id";
    List<String> later = lines(daily.tables(), sessions.formatted("WHERE date >= '2026-03-02'"));
    daily.on("expire", "--before=2026-03-02").summary();
    assertThat(lines(daily.tables(), sessions.formatted("")), is(later));
  }
}
