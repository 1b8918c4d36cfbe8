package dev.footfall.runners;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold for real processes, wherever their output folder is. */
abstract class FaultScenarios {
  static final Traffic TRAFFIC = Traffic.adobe().withDays(4).withHits(800);
  private static final int KILLED = 128 + 9;

  @TempDir Path folder;

  /** The output folder of the current test, as {@code --output} takes it. */
  abstract String output();

  /** The output folder as it is now. */
  abstract OutputFolder tables() throws IOException;

  /** The flags that reach the output folder. */
  abstract List<String> storageFlags();

  /** The class through which a process changes the output folder. */
  abstract String storageClass();

  @Test
  void aRunThatIsKilledAgainAndAgainEndsWithTheUndisturbedTables() throws Exception {
    succeed(analyze(deliver(0, 2)));
    List<String> daily = analyze(deliver(2, 3));

    killAt(daily, "create", 12);
    assertThat(tables(), agreesWith(oracleOfDays(2)));

    // The first of these commits. Each of the others dies further into finishing that commit.
    killAt(daily, "move", 20);
    killAt(daily, "delete", 1);
    killAt(daily, "createIfAbsent", 1);
    assertThat(tables().manifests(), hasSize(1));

    succeed(daily);
    assertThat(tables(), agreesWith(oracleOfDays(3)));
    assertThat(tables().counts(), is(oracleOfDays(3).counts()));
    assertThat(Files.exists(tables().path().resolve("_tmp")), is(false));
  }

  @Test
  void ofTwoRacingRunsOneWinsWholeAndTheOtherSaysSo() throws Exception {
    try (Paused committing = pause(analyze(deliver(0, 1)), "createIfAbsent", 1)) {
      succeed(analyze(deliver(0, 2)));
      assertLost(committing.finish());
    }
    assertThat(tables(), agreesWith(oracleOfDays(2)));
    assertThat(tables().manifests(), hasSize(1));
    assertThat(Files.exists(tables().path().resolve("_tmp")), is(false));
  }

  /** Writes the deliveries of some days, counted from 0, into a folder of their own. */
  Path deliver(int from, int until) throws IOException {
    Path feed = folder.resolve("days-" + from + "-" + until);
    for (int day = from; day < until; day++) {
      AdobeFeed.create().write(feed, TRAFFIC.day(day));
    }
    return feed;
  }

  static List<Row> rowsOfDays(int days) {
    List<Row> rows = new ArrayList<>();
    IntStream.range(0, days).forEach(day -> TRAFFIC.day(day).forEach(rows::add));
    return rows;
  }

  static Oracle oracleOfDays(int days) {
    return Oracle.of(rowsOfDays(days));
  }

  /** Lists about half of the visitors in a file, and gives the rows of the rest. */
  List<Row> writeIds(Path file, List<Row> rows) throws IOException {
    Function<Row, String> id = row -> row.get("post_visid_high") + ":" + row.get("post_visid_low");
    Map<Boolean, List<Row>> byFate =
        rows.stream().collect(Collectors.partitioningBy(row -> id.apply(row).hashCode() % 2 == 0));
    Files.write(file, byFate.get(true).stream().map(id).distinct().toList());
    return byFate.get(false);
  }

  List<String> analyze(Object input) {
    return command("analyze", "--input=" + input, "--output=" + output());
  }

  List<String> command(String... arguments) {
    return Stream.concat(Stream.of(arguments), storageFlags().stream()).toList();
  }

  static Launcher process(List<String> command) {
    return QuickStart.footfall().withArguments(command);
  }

  static String succeed(List<String> command) throws ReflectiveOperationException {
    return outputOf(LoadedJar.run(command));
  }

  static String outputOf(Launcher.Result success) {
    assertThat(success.stderr(), success.status(), is(0));
    return success.stdout();
  }

  static void assertLost(Launcher.Result result) {
    assertThat(result.stderr(), result.status(), is(1));
    assertThat(result.stderr(), containsString("at the same time, and won"));
  }

  Paused pause(List<String> command, String method, int call)
      throws IOException, InterruptedException {
    return Paused.at(process(command), storageClass(), method, call);
  }

  void killAt(List<String> command, String method, int call)
      throws IOException, InterruptedException {
    try (Paused paused = pause(command, method, call)) {
      paused.run().kill();
      assertThat(paused.run().await().status(), is(KILLED));
    }
  }
}
