package dev.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.HBaseServer;
import dev.footfall.testing.internal.server.S3Server;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands of the serving jar, as the launcher starts them. */
class ServingIT {
  private static final Launcher FOOTFALL = QuickStart.footfall();

  private static Path tables;
  private static String answer;

  @BeforeAll
  static void analyze(@TempDir Path shared) throws Exception {
    Path events =
        TableFile.csv().write(shared.resolve("events.csv"), Traffic.table().withHits(2_000));
    tables = shared.resolve("tables");
    LoadedJar.run(List.of("analyze", "--input=" + events, "--output=" + tables, "--account=shop"));
    Object visitors =
        OutputFolder.of(tables)
            .value("SELECT count(DISTINCT visitor_id) FROM events WHERE kind = 'impression'");
    answer = "{\"size\":%s,\"low\":%<s,\"high\":%<s}".formatted(visitors);
  }

  @Test
  void helpListsTheCommandsOfEveryJar() throws Exception {
    String help = FOOTFALL.run("--help").stdout();

    for (String command : List.of("analyze", "generate", "uniques", "serve", "publish")) {
      assertThat(help, containsString("\n  " + command + " "));
    }
    assertThat(LoadedJar.run(List.of("uniques")).stderr(), containsString("Use bin/footfall"));
  }

  @Test
  void uniquesPrintsItsAnswerAlone() throws Exception {
    Launcher.Result result = FOOTFALL.run("uniques", "--input=" + tables, "--query=impression");

    assertThat(result.stderr(), result.stdout(), is(answer + "\n"));
  }

  @Test
  void aServerThatIsToldToEndExitsWithZero() throws Exception {
    // The shell says its process id, and then becomes the server.
    Launcher shell =
        Launcher.of("sh", "-c", "echo $$; exec \"$0\" \"$@\"", Launcher.footfall().toString());
    try (Launcher.Running server = shell.start("serve", "--input=" + tables, "--httpPort=0")) {
      Await.until("it was serving", server, () -> server.stdout().matches("(?s).*Serving at .*\n"));
      List<String> said = server.stdout().lines().toList();
      URI query =
          URI.create(said.get(1).replace("Serving at ", "") + "/api/uniques?query=impression");
      try (InputStream reply = query.toURL().openStream()) {
        assertThat(new String(reply.readAllBytes(), UTF_8), is(answer));
      }

      ProcessHandle.of(Long.parseLong(said.get(0))).orElseThrow().destroy();

      Launcher.Result result = server.await();
      assertThat(result.stderr(), result.status(), is(0));
      assertThat(result.stderr(), endsWith("Stopped.\n"));
    }
  }

  @Test
  @Tag("slow")
  void aFolderInS3GivesTheSameAnswer(@TempDir Path folder) throws Exception {
    assumeTrue(S3Server.isInstalled(), "SeaweedFS is not installed; .ci/run shows how");
    try (S3Server s3 = S3Server.start(folder)) {
      String copy = s3.upload(tables, s3.createBucket("served") + "/tables");

      Launcher.Result result =
          FOOTFALL.run(
              "uniques", "--input=" + copy, "--endpoint=" + s3.endpoint(), "--query=impression");

      assertThat(result.stderr(), result.stdout(), is(answer + "\n"));
    }
  }

  @Test
  @Tag("slow")
  void everyRunnerPublishesTheSameStore(@TempDir Path folder) throws Exception {
    try (HBaseServer hbase = HBaseServer.start(folder)) {
      Set<String> summaries = new HashSet<>();
      for (String runner : List.of("direct", "flink", "spark")) {
        String store = "--store=" + hbase.address(runner);
        Launcher.Result result =
            FOOTFALL.run("publish", "--input=" + tables, store, "--runner=" + runner);

        assertThat(result.stderr(), result.status(), is(0));
        assertThat(
            FOOTFALL.run("uniques", store, "--query=impression").stdout(), is(answer + "\n"));
        summaries.add(result.stdout().replace(runner, ""));
      }
      assertThat(summaries, contains(matchesPattern("(?s).*triggers +[1-9].*")));
    }
  }
}
