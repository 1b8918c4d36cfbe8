package dev.footfall.runners;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, as someone who has only Java uses it. */
@Tag("slow")
class InstallIT {
  private static final Path ROOT = Path.of(System.getProperty("footfall.root"));

  @TempDir Path folder;

  @Test
  void theArchiveRunsThroughALinkFromAPathWithSpaces() throws Exception {
    Path archive = Path.of(succeed(Launcher.of(ROOT.resolve("bin/package").toString())));
    Path place = Files.createDirectory(folder.resolve("my tools"));
    succeed(Launcher.of("tar", "-xf", archive.toString(), "-C", place.toString()));
    assertThat(Files.size(archive), lessThan(400_000_000L));
    Files.delete(archive);
    Path home = place.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
    Path link = Files.createSymbolicLink(folder.resolve("footfall"), home.resolve("bin/footfall"));
    Launcher footfall =
        Launcher.of(link.toString()).withEnvironment("JAVA_OPTS", QuickStart.JVM_FLAG);
    Path tables = place.resolve("my tables");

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
        "--output=" + place.resolve("report.html"));
    assertThat(Files.readString(place.resolve("report.html")), containsString("demoshop"));
    assertThat(
        Files.readString(home.resolve("licenses/THIRD-PARTY.txt")),
        containsString("org.apache.spark:spark-core"));
    for (String page : new ManualPage(home.resolve("README.md")).links) {
      assertThat(page, Files.exists(home.resolve(page)), is(true));
    }
  }

  private static String succeed(Launcher command, String... arguments) throws Exception {
    return FaultScenarios.outputOf(command.run(arguments)).strip();
  }
}
