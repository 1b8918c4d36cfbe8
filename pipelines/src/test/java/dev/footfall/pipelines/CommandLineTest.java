package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.not;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  @TempDir Path folder;
  private Path events;
  private Path out;

  @BeforeEach
  void writeEvents() throws IOException {
    events = TableFile.csv().write(folder.resolve("events.csv"), Traffic.table().withHits(200));
    out = folder.resolve("out");
  }

  @ParameterizedTest
  @CsvSource({
    "--sesionGap=10m, --sessionGap",
    "--sessionGap=soon, 30m",
    "--models=linaer, linear",
    "--tables=session, sessions",
    "--sample=0, --sample",
    "--sample=1.5, --sample",
    "--timeZone=Mars/Olympus, --timeZone",
    "--runner=flnk, flink",
    "--format=xlsx, --format",
    "--rates=rates.csv, --rates",
    "--keep=devise, device"
  })
  void aWrongFlagGetsAShortMessageWithTheRemedy(String flag, String remedy) {
    String message = CommandResult.of("analyze", events, out, flag).refusal();

    assertThat(message, containsString(remedy));
    assertThat(message, message.lines().count(), lessThanOrEqualTo(2L));
  }

  @Test
  void anUnknownCommandGetsASuggestion() {
    assertThat(CommandResult.of("analyse", events, out).refusal(), containsString("analyze?"));
  }

  @Test
  void aMissingInputIsNamed() {
    assertThat(
        CommandResult.of("analyze", folder.resolve("absent"), out).refusal(),
        containsString("absent"));
  }

  @Test
  void helpListsTheCommandsOwnFlagsWithAnExample() {
    assertThat(
        CommandResult.of("analyze", events, out, "--help").summary(),
        allOf(
            containsString("--lookback"),
            containsString("footfall analyze --input=feeds/"),
            not(containsString("--tempLocation"))));
  }

  @Test
  void writesOnlyTheTablesAskedForAndSummarizesTheRun() {
    String summary = CommandResult.of("analyze", events, out, "--tables=sessions,daily").summary();

    assertThat(OutputFolder.of(out).tables(), contains("daily", "sessions"));
    assertThat(
        summary,
        allOf(
            containsString("Read 200 rows from 1 file"),
            containsString("Top campaigns by revenue first_touch"),
            containsString("The tables are in " + out)));
  }
}
