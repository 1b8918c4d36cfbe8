package dev.footfall.runners;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, as someone who has only Java uses it: through a link, from a path with spaces. */
@Tag("slow")
class InstallIT {
  private static long archiveBytes;
  private static Path home;
  private static Launcher footfall;

  @TempDir Path folder;

  /** A site's own login, which no jar of the archive holds. */
  public static final class SiteLoginModule extends PlainLoginModule {}

  @BeforeAll
  static void packageAndUnpack(@TempDir Path source, @TempDir Path tools) throws Exception {
    // In a copy, since bin/package replaces the jars that other tests are running.
    String copy = "tar -cf - --exclude=target --exclude=.git -C \"$0\" . | tar -xf - -C \"$1\"";
    succeed(Launcher.of("bash", "-c", copy, Checkout.root().toString(), source.toString()));
    Launcher pack = Launcher.of(source.resolve("bin/package").toString());
    Path archive = Path.of(succeed(pack.withTimeout(Duration.ofMinutes(30))));
    archiveBytes = Files.size(archive);
    System.out.printf("The archive has %,d bytes.%n", archiveBytes);

    Path place = Files.createDirectory(tools.resolve("my tools"));
    succeed(Launcher.of("tar", "-xf", archive.toString(), "-C", place.toString()));
    home = place.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
    Path link = Files.createSymbolicLink(tools.resolve("footfall"), home.resolve("bin/footfall"));
    footfall = Launcher.of(link.toString()).withEnvironment("JAVA_OPTS", QuickStart.JVM_FLAG);
  }

  @Test
  void itIsSmallAndHoldsItsLicencesAndWhatItsReadmeLinksTo() throws Exception {
    assertThat(archiveBytes, lessThan(400_000_000L));
    assertThat(
        Files.readString(home.resolve("licenses/THIRD-PARTY.txt")),
        containsString("org.apache.spark:spark-core"));
    for (String page : new ManualPage(home.resolve("README.md")).links) {
      assertThat(page, Files.exists(home.resolve(page.replaceFirst("#.*", ""))), is(true));
    }
  }

  @Test
  void everyRunnerAndTheReportRun() throws Exception {
    Path tables = folder.resolve("my tables");

    assertThat(
        succeed(footfall, "--version"), matchesPattern("footfall \\d+\\.\\d+\\.\\d+(-SNAPSHOT)?"));
    for (String runner : List.of("direct", "flink", "spark")) {
      succeed(
          footfall,
          "analyze",
          "--runner=" + runner,
          "--input=" + home.resolve("samples/feed"),
          "--output=" + tables.resolve(runner));
      assertThat(OutputFolder.of(tables.resolve(runner)).table("sessions"), not(empty()));
    }
    succeed(
        footfall,
        "report",
        "--input=" + tables.resolve("direct"),
        "--output=" + folder.resolve("report.html"));
    assertThat(Files.readString(folder.resolve("report.html")), containsString("demoshop"));
  }

  @Test
  void anExtraClassPathAddsALoginModule() throws Exception {
    try (KafkaServer kafka = KafkaServer.startSecured(folder.resolve("kafka"));
        TopicWriter writer = kafka.topic("hits", 1)) {
      writer.send(Traffic.table().withHits(100).rows(), TableFile.jsonLines()::line);
      Path config = kafka.writeClientConfig(folder.resolve("client"), KafkaServer.PASSWORD);
      Files.writeString(
          config,
          Files.readString(config)
              .replace(PlainLoginModule.class.getName(), SiteLoginModule.class.getName()));
      Launcher analyze =
          footfall.withArguments(
              List.of(
                  "analyze",
                  "--input=" + kafka.securedAddress("hits"),
                  "--kafkaConfig=" + config,
                  "--output=" + folder.resolve("tables"),
                  "--stopAtEnd"));

      assertThat(analyze.run().stderr(), containsString("FOOTFALL_CLASSPATH adds the jar"));
      succeed(analyze.withEnvironment("FOOTFALL_CLASSPATH", TestClasses.folder().toString()));
    }
    assertThat(OutputFolder.of(folder.resolve("tables")).counts(), hasEntry("read", 100L));
  }

  private static String succeed(Launcher command, String... arguments) throws Exception {
    return FaultScenarios.outputOf(command.run(arguments)).strip();
  }
}
