package dev.footfall.runners;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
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
    Files.delete(archive);
    Path home = place.resolve(archive.getFileName().toString().replace(".tar", ""));
    Path link = Files.createSymbolicLink(folder.resolve("footfall"), home.resolve("bin/footfall"));
    Launcher footfall =
        Launcher.of(link.toString()).withEnvironment("JAVA_OPTS", QuickStart.JVM_FLAG);
    Path tables = place.resolve("my tables");

    assertThat(
        succeed(footfall, "--version"), matchesPattern("footfall \\d+\\.\\d+\\.\\d+(-SNAPSHOT)?"));
    succeed(footfall, "analyze", "--input=" + home.resolve("samples/feed"), "--output=" + tables);
    assertThat(OutputFolder.of(tables).table("sessions"), not(empty()));
    succeed(footfall, "report", "--input=" + tables, "--output=" + place.resolve("report.html"));
    assertThat(Files.readString(place.resolve("report.html")), containsString("demoshop"));
  }

  private static String succeed(Launcher command, String... arguments) throws Exception {
    return FaultScenarios.outputOf(command.run(arguments)).strip();
  }
}
