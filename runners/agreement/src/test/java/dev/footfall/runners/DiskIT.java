package dev.footfall.runners;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.internal.process.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;

/** Daily runs and their faults on a local disk. */
class DiskIT extends FaultScenarios {
  @Override
  String output() {
    return folder.resolve("out").toString();
  }

  @Override
  OutputFolder tables() {
    return OutputFolder.of(Path.of(output()));
  }

  @Override
  List<String> storageFlags() {
    return List.of();
  }

  @Override
  String storageClass() {
    return "dev.footfall.storage.internal.LocalStorage";
  }

  @Test
  void aRunWhoseStateIsReplacedWhileItWorksSaysThatItLost() throws Exception {
    succeed(analyze(deliver(0, 1)));
    Path ids = folder.resolve("ids.txt");
    Oracle others = Oracle.of(writeIds(ids, rowsOfDays(1)));

    try (Paused writing = pause(analyze(deliver(1, 2)), "create", 3)) {
      succeed(command("forget", "--input=" + output(), "--visitors=" + ids));
      assertLost(writing.finish());
    }
    assertThat(tables(), agreesWith(others));
    assertThat(Files.exists(Path.of(output(), "_tmp")), is(false));
  }

  @Test
  void aFullDiskLeavesTheEarlierOutputWhole() throws Exception {
    succeed(analyze(deliver(0, 2)));
    Path large = folder.resolve("large");
    Iterable<Row> day = TRAFFIC.withHits(160_000).day(2);
    AdobeFeed.create().write(large, day);

    // No file may pass 1.5 MB, which leaves Zstandard room to unpack its library.
    Launcher.Result full =
        Launcher.of("bash", "-c", "ulimit -f 1500 && exec \"$@\"", "-")
            .withEnvironment("JAVA_OPTS", QuickStart.JVM_FLAG)
            .withEnvironment("FOOTFALL_LOG", folder.resolve("log").toString())
            .run(
                Launcher.footfall().toString(),
                "analyze",
                "--input=" + large,
                "--output=" + output());

    assertThat(full.stderr(), full.status(), is(1));
    assertThat(full.stderr(), containsString("File too large. Earlier results are whole"));
    assertThat(full.stderr(), not(containsString("\tat ")));
    assertThat(tables(), agreesWith(oracleOfDays(2)));
    assertThat(Files.exists(Path.of(output(), "_tmp")), is(false));
    succeed(analyze(large));
    assertThat(
        tables().counts().get("read"),
        is(rowsOfDays(2).size() + StreamSupport.stream(day.spliterator(), false).count()));
  }
}
