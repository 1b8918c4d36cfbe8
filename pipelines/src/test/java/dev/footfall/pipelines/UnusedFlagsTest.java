package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.internal.StreamSettings;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.source.UnusableInputException;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A flag that cannot apply is refused, and never ignored. */
class UnusedFlagsTest {
  @TempDir Path folder;
  private DailyFolder daily;
  private Path feed;
  private Path table;

  @BeforeEach
  void writeInputs() throws IOException {
    daily = DailyFolder.in(folder);
    feed = Files.createDirectory(folder.resolve("feed"));
    AdobeFeed.create().write(feed, Traffic.adobe().withHits(50).day(0));
    table = Files.writeString(folder.resolve("log.csv"), "who,event_time\nann,1772366400\n");
  }

  @ParameterizedTest
  @CsvSource({
    "feed, --columns=visitor_id:who",
    "feed, --timeFormat=epoch_seconds",
    "feed, --excludeBots",
    "feed, --decimalMark=comma",
    "feed, --heartbeat=20s",
    "log.csv, --namespaces=Email",
    "log.csv, --userFrom=evar3",
    "log.jsonl, --header=names.tsv",
    "log.parquet, --encoding=ISO-8859-1"
  })
  void aFlagOfAnotherFormatIsRefused(String input, String flag) throws IOException {
    Files.createFile(folder.resolve("log.jsonl"));
    new ParquetSink(folder.resolve("log.parquet").toString(), List.of(ColumnType.ID.named("who")))
        .close();
    assertThat(
        CommandResult.of("analyze", folder.resolve(input), daily.output(), flag).refusal(),
        containsString(flag.replaceFirst("=.*", "") + " is for "));
    assertThat(Files.exists(daily.output().resolve("events")), is(false));
  }

  @Test
  void aFlagMayServeOneInputBeKeptOrMeetNothingNew() throws IOException {
    String columns = "--columns=visitor_id:who";
    CommandResult.output("analyze", feed, daily.output(), "--input=" + table, columns);
    AdobeFeed.create().write(feed, Traffic.adobe().withHits(50).day(1));
    CommandResult.output("analyze", feed, daily.output(), columns);
    AdobeFeed.create().write(feed, Traffic.adobe().withHits(50).day(2));
    CommandResult.output("analyze", feed, daily.output());
    CommandResult.output("analyze", feed, daily.output(), "--timeFormat=");
  }

  @Test
  void eachSourceMustHaveAUseForItsKeys() throws IOException {
    String sources = "[{'input': 'log.csv', 'columns': 'visitor_id:who'}, {'input': 'feed'%s}]";
    assertThat(
        analyze(sources.formatted(", 'timeFormat': 'epoch_seconds'"), "--sample=1").refusal(),
        containsString(
            "--timeFormat is for snowplow, csv, jsonl, parquet, and would do nothing to " + feed));
    assertThat(
        analyze(sources.formatted(""), "--columns=visitor_id:other").refusal(),
        containsString("--columns is for"));
    analyze(sources.formatted(""), "--timeFormat=epoch_seconds").summary();
  }

  @Test
  void aTopicMustHaveAUseForAFlagToo() throws IOException {
    AnalyzeOptions options = PipelineOptionsFactory.as(AnalyzeOptions.class);
    options.setInput(List.of("kafka://127.0.0.1:9092/events"));
    options.setHeader(table.toString());
    options.setColumns("visitor_id:who");
    options.setFormat("csv");
    // Making a request calls no broker.
    StreamSettings.request(options, Map.of(), false);
    options.setFormat("jsonl");
    assertThat(
        assertThrows(
                UnusableInputException.class,
                () -> StreamSettings.request(options, Map.of(), false))
            .getMessage(),
        containsString("--header is for adobe, topics of csv"));
  }

  @Test
  void otherCommandsRefuseTheirIdleFlags() {
    assertThat(
        CommandResult.of("extract", feed, daily.output(), "--select=visitor_id", "--sessionGap=1h")
            .refusal(),
        containsString("--sessionGap is only for session_id"));
    assertThat(
        CommandResult.of("recommend", feed, daily.output(), "--holdout=false", "--holdoutShare=0.2")
            .refusal(),
        containsString("--holdoutShare is only for --holdout"));
    assertThat(
        DailyFolder.run("paths", "--input=" + table, "--models=linear", "--order=2").refusal(),
        containsString("--order is only for"));
  }

  private CommandResult analyze(String sources, String flag) throws IOException {
    Path file = Files.writeString(folder.resolve("sources.json"), sources.replace('\'', '"'));
    return DailyFolder.run("analyze", "--sources=" + file, "--output=" + daily.output(), flag);
  }
}
