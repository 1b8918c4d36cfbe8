package dev.footfall.runners;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasFiguresOf;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher, each runner's jar and Maven all give the tables that the oracle expects. */
class OneAnswerIT {
  private static final Path ROOT = Path.of(System.getProperty("footfall.root"));
  private static final Traffic TRAFFIC = Traffic.adobe().withHits(4_000);
  private static final Oracle ORACLE =
      Oracle.of(TRAFFIC).withKeep("browser").withMetrics("event12").withGoal("event12");

  @TempDir static Path shared;
  private static Path feed;
  private static OutputFolder reference;

  @TempDir Path out;

  @BeforeAll
  static void analyzeOnTheDefaultRunner() throws IOException, InterruptedException {
    feed = Files.createDirectory(shared.resolve("a feed"));
    AdobeFeed.create().withParts(2).write(feed, TRAFFIC);
    reference = analyze(shared.resolve("reference"), "--buckets=1");
  }

  private static OutputFolder analyze(Path output, String... flags)
      throws IOException, InterruptedException {
    Launcher.Result result =
        QuickStart.footfall()
            .withArguments(List.of("analyze", "--input=" + feed, "--output=" + output))
            .withArguments(ORACLE.flags())
            .run(flags);
    assertThat(result.stderr(), result.status(), is(0));
    assertThat(result.stdout(), startsWith("Read 4,000 rows from 6 files."));
    assertThat("runner logs go to a file", result.stderr(), not(containsString("org.apache")));
    return OutputFolder.of(output);
  }

  @Test
  void theDefaultRunnerAgreesWithTheOracle() {
    assertThat(reference, agreesWith(ORACLE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "flink", "spark"})
  void eachRunnerGivesTheSameTables(String runner) throws IOException, InterruptedException {
    OutputFolder tables = analyze(out, "--runner=" + runner, "--buckets=5");

    assertThat(tables, hasSameTablesAs(reference));
    assertThat(tables.counts(), is(reference.counts()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"flink", "spark"})
  void eachRunnerJoinsDevicesAndMatchesOrders(String runner, @TempDir Path in)
      throws IOException, InterruptedException {
    Traffic people = Traffic.table().withPeople().withHits(4_000);
    TableFile.csv().write(in.resolve("events.csv"), people);

    Launcher.Result result =
        QuickStart.footfall()
            .run(
                "analyze", "--input=" + in, "--output=" + out, "--runner=" + runner, "--buckets=5");

    Oracle oracle = Oracle.of(people);
    assertThat(
        result.stderr(), OutputFolder.of(out), allOf(agreesWith(oracle), hasFiguresOf(oracle)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"flink", "spark"})
  void aWorkersRefusalReachesTheUser(String runner, @TempDir Path in)
      throws IOException, InterruptedException {
    AdobeFeed.create().withoutColumns("post_visid_low").write(in, TRAFFIC.day(0));

    Launcher.Result result =
        Launcher.jar(Checkout.thinJar("runners/" + runner), QuickStart.JVM_FLAG)
            .run("analyze", "--input=" + in, "--output=" + out);

    assertThat(result.stderr(), result.status(), is(2));
    assertThat(
        result.stderr(), allOf(containsString("post_visid_low"), not(containsString("Exception"))));
  }

  @Test
  @Tag("slow")
  void mavenRunsTheDirectRunnerFromTheRoot() throws IOException, InterruptedException {
    String arguments =
        "analyze '--input=%s' '--output=%s' %s"
            .formatted(feed, out, String.join(" ", ORACLE.flags()));
    // Only up to the direct runner: compiling this module again would disturb the running tests.
    Launcher.Result result =
        Launcher.of("mvn", "-q", "-f", ROOT.toString(), "-pl", "runners/direct", "-am")
            .run("-Dmaven.main.skip", "compile", "exec:java", "-Dexec.args=" + arguments);

    assertThat(result.stdout() + result.stderr(), result.status(), is(0));
    assertThat(OutputFolder.of(out), hasSameTablesAs(reference));
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "gzip"})
  void theDirectJarReadsParquetWithoutHadoop(String codec, @TempDir Path in)
      throws SQLException, ReflectiveOperationException {
    try (Connection duckDb =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Statement sql = duckDb.createStatement()) {
      sql.execute(
          "COPY (SELECT 'ann' visitor_id, 1772366400 + range event_time FROM range(9)) TO '%s' (COMPRESSION %s)"
              .formatted(in.resolve("events.parquet"), codec));
    }

    Launcher.Result result = LoadedJar.run(List.of("analyze", "--input=" + in, "--output=" + out));

    assertThat(result.stderr(), OutputFolder.of(out).counts(), hasEntry("kept", 9L));
  }

  @Test
  void aGeneratedFeedIsReadWhole(@TempDir Path in) throws ReflectiveOperationException {
    LoadedJar.run(List.of("generate", "--output=" + in, "--hits=700"));
    LoadedJar.run(List.of("analyze", "--input=" + in, "--output=" + out));

    assertThat(
        OutputFolder.of(out).counts(), allOf(hasEntry("read", 700L), hasEntry("rejected", 0L)));
  }
}
