package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.process.Debugger;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Pauses a real process as it stages files, and before each step of publishing. A copy of the
 * folder is then what {@code kill -9} would leave, and the same command must go on from every such
 * copy.
 */
class CrashPointsTest {
  private static final Traffic TRAFFIC = Traffic.table().withDays(4).withHits(600);
  private static final String[] CHANGES = {
    "sun.nio.ch.FileChannelImpl#force",
    "java.nio.file.Files#createLink",
    "java.nio.file.Files#move",
    "java.nio.file.Files#deleteIfExists"
  };
  private static final int ENOUGH_POINTS = 20;
  private static final String[] TABLES = {"events", "sessions", "conversions", "items", "daily"};

  @TempDir Path folder;
  private DailyFolder daily;
  private final Map<String, String> rowDigests = new HashMap<>();
  private final List<List<Row>> days = new ArrayList<>(Rows.byDay(TRAFFIC).values());

  @BeforeEach
  void runThreeDays() throws IOException {
    daily = DailyFolder.in(folder);
    daily.runEach(days.subList(0, 3), "--tables=" + String.join(",", TABLES));
  }

  @Test
  void aMendGoesOnFromAnyPoint() throws Exception {
    days.get(2).remove(0);
    days.get(3).add(Row.event("slow", Instant.parse("2026-03-01T12:00:00Z")));
    daily.discard("0.csv", "1.csv");
    daily.deliver("2", days.get(2));
    daily.deliver("3", days.get(3));

    assertGoesOnFromAnyPoint(
        Oracle.of(Iterables.concat(days)),
        output -> List.of("analyze", "--input=" + daily.inbox(), "--output=" + output));
  }

  @Test
  void forgetGoesOnFromAnyPoint() throws Exception {
    List<String> ids = lines(daily.tables(), "SELECT min(visitor_id) FROM sessions GROUP BY date");
    Path file = Files.write(folder.resolve("ids.txt"), ids);
    List<Row> others = Lists.newArrayList(Iterables.concat(days.subList(0, 3)));
    others.removeIf(row -> ids.contains(row.get("visitor_id")));

    assertGoesOnFromAnyPoint(
        Oracle.of(others), output -> List.of("forget", "--input=" + output, "--visitors=" + file));
  }

  @Test
  @Tag("slow")
  void compactGoesOnFromAnyPoint() throws Exception {
    daily.deliver("3", days.get(3));
    daily.analyze("--buckets=4").summary();

    assertGoesOnFromAnyPoint(Oracle.of(TRAFFIC), output -> List.of("compact", "--input=" + output));
  }

  @Test
  @Tag("slow")
  void expireGoesOnFromAnyPoint() throws Exception {
    // It stages no file here, so the commit's draft is the only point before the commit.
    assertGoesOnFromAnyPoint(
        1,
        () ->
            assertThat(
                daily.tables().value("SELECT min(date) FROM events"), is(LocalDate.of(2026, 3, 2))),
        output -> List.of("expire", "--input=" + output, "--before=2026-03-02"));
  }

  private void assertGoesOnFromAnyPoint(Oracle oracle, Function<Path, List<String>> command)
      throws Exception {
    Runnable check = () -> assertThat(daily.tables(), agreesWith(oracle, TABLES));
    assertGoesOnFromAnyPoint(2, check, command);
  }

  private void assertGoesOnFromAnyPoint(
      int leastBefore, Runnable check, Function<Path, List<String>> command) throws Exception {
    String commit = "_state/commits/00000%d.json".formatted(daily.tables().manifests().size() + 1);
    Map<String, String> before = daily.tableContents();
    List<DailyFolder> crashes = crashesOf(command.apply(daily.output()));
    check.run();

    Map<String, String> undisturbed = results(daily);
    int committed = 0;
    for (DailyFolder crashed : crashes) {
      if (Files.exists(crashed.output().resolve(commit))) {
        committed++;
      } else {
        assertThat(crashed.tableContents(), is(before));
      }
      DailyFolder.run(command.apply(crashed.output()).toArray(String[]::new)).summary();
      assertThat(crashed.toString(), results(crashed), is(undisturbed));
    }
    assertThat(committed, allOf(greaterThan(10), lessThan(crashes.size() - leastBefore + 1)));
  }

  private List<DailyFolder> crashesOf(List<String> command) throws Exception {
    List<DailyFolder> crashes = new ArrayList<>();
    try (Debugger debugger = Debugger.pausingAt(CHANGES);
        Launcher.Running run =
            Launcher.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    debugger.jvmFlag(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Footfall.class.getName())
                .withArguments(command)
                .start()) {
      Map<String, String> last = daily.contents();
      int written = 0;
      for (Optional<String> step = debugger.next(); step.isPresent(); step = debugger.next()) {
        // Staged files are all alike, and going on from one costs a whole run.
        boolean skipped = step.get().equals("force") && written++ % 8 != 0;
        if (!skipped && !daily.contents().equals(last)) {
          last = daily.contents();
          Path copy = folder.resolve("crash-" + crashes.size());
          PathUtils.copyDirectory(daily.output(), copy);
          crashes.add(new DailyFolder(daily.inbox(), copy));
        }
      }
      assertThat(run.stderr(), run.await().status(), is(0));
    }
    // A mend moves and deletes dozens of files alike, and going on from each costs a whole run.
    int stride = Math.max(1, crashes.size() / ENOUGH_POINTS);
    return IntStream.range(0, crashes.size())
        .filter(point -> point < 4 || point >= crashes.size() - 4 || point % stride == 0)
        .mapToObj(crashes::get)
        .toList();
  }

  /** Tables, states and leftovers: all but the files whose names or bytes count the runs. */
  private Map<String, String> results(DailyFolder folder) throws IOException {
    Map<String, String> files = folder.contents();
    files.keySet().removeIf(path -> path.matches("(_runs|_state/commits)/.*|.*/forgotten.state"));
    files.replaceAll(
        (path, md5) ->
            path.endsWith(".parquet")
                ? rowDigests.computeIfAbsent(
                    md5, unseen -> digestOfRows(folder.output().resolve(path)))
                : md5);
    return files;
  }

  /** Equal rows need not give equal bytes. */
  private static String digestOfRows(Path file) {
    List<Object> values = new ArrayList<>();
    try (ParquetSource source = new ParquetSource(file.toString())) {
      while (source.next()) {
        IntStream.range(0, source.names().size()).forEach(i -> values.add(source.value(i)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return DigestUtils.md5Hex(values.toString());
  }

  @Test
  void aRunThatFailsWhilePublishingIsCompletedByTheNext() throws IOException {
    daily.deliver("3", days.get(3));
    Path obstacle = Files.createFile(daily.output().resolve("sessions/date=2026-03-04"));

    CommandResult failed = daily.analyze();
    assertThat(failed.status(), is(1));
    assertThat(failed.err(), allOf(containsString(obstacle.toString()), containsString("again")));
    Files.delete(obstacle);
    daily.analyze().summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(TRAFFIC), TABLES));
  }
}
