package dev.footfall.pipelines;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Iterables;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Streams that earlier versions stopped at their ends can still be continued. */
class OlderStreamsTest {
  private static final int PARTITIONS = 2;
  @AutoClose private static KafkaServer kafka;

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.start(data);
  }

  static List<Path> fixtures() throws IOException {
    try (Stream<Path> each =
        Files.list(Checkout.root().resolve("pipelines/src/test/resources/streams"))) {
      return each.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aStreamIsContinued(Path fixture, @TempDir Path output) throws IOException {
    OlderFolder older = OlderFolder.in(fixture);
    PathUtils.copyDirectory(fixture.resolve("output"), output);
    List<Row> rows = new ArrayList<>(older.read().get(0));
    older.later().forEach(rows::addAll);

    stream(fixture, rows, output, List.of());

    assertThat(OutputFolder.of(output), older.agreesOnceContinued(fixture, rows));
    assertThat(OutputFolder.of(output).counts(), is(older.oracle(rows).counts()));
  }

  @Test
  void batchesAndErasuresFollowAStreamOfVersion1(@TempDir Path folder) throws IOException {
    Path fixture = fixtures().get(0);
    OlderFolder older = OlderFolder.in(fixture);
    DailyFolder daily = DailyFolder.in(folder);
    PathUtils.copyDirectory(fixture.resolve("output"), Files.createDirectories(daily.output()));
    List<Row> rows = new ArrayList<>(older.read().get(0));
    String visitor = DailyFolder.visitorOf(Iterables.getLast(rows));

    daily.forget(List.of(visitor)).summary();
    daily.runEach(older.later());

    older.later().forEach(rows::addAll);
    rows.removeIf(row -> visitor.equals(DailyFolder.visitorOf(row)));
    assertThat(daily.tables(), older.agreesOnceContinued(fixture, rows));
  }

  @Test
  void anUnfinishedRunOfVersion1IsDoneAgainOrLeftAlone(@TempDir Path folder) throws IOException {
    OlderFolder older = OlderFolder.in(fixtures().get(0));
    List<Row> rows = older.read().get(0);
    DailyFolder kept = unfinished(folder.resolve("kept"));
    DailyFolder expired = unfinished(folder.resolve("expired"));
    Map<String, String> before = expired.contents();

    stream(Path.of("unfinished"), rows, kept.output(), List.of());
    kafka.ask(
        admin ->
            admin
                .deleteRecords(
                    Map.of(new TopicPartition("unfinished", 0), RecordsToDelete.beforeOffset(1)))
                .all());
    CommandResult refused =
        CommandResult.of(
            List.of(
                "analyze",
                "--input=" + kafka.address("unfinished"),
                "--output=" + expired.output()));

    Oracle oracle = older.oracle(rows).withKeepCase().withBots();
    assertThat(kept.tables(), agreesWith(oracle, "events", "daily", "items"));
    assertThat(kept.tables().counts(), is(oracle.counts()));
    assertThat(refused.refusal(), containsString("--stopAtEnd under that release"));
    assertThat(expired.contents(), is(before));
  }

  /** The first fixture as it would be had its run, with checkpoints, published and never ended. */
  private static DailyFolder unfinished(Path parent) throws IOException {
    DailyFolder daily = DailyFolder.in(parent);
    Path output = Files.createDirectories(daily.output());
    PathUtils.copyDirectory(fixtures().get(0).resolve("output"), output);
    PathUtils.deleteDirectory(output.resolve("_state/000001"));
    Path plan = output.resolve("_state/stream.json");
    Files.writeString(
        plan,
        Files.readString(plan)
            .replace("v1-table", "unfinished")
            .replaceFirst(
                "\"checkpoints\" *: *null", "\"checkpoints\": \"" + parent + "/saved/run\""));
    Path manifest = output.resolve("_runs/000001.json");
    Files.writeString(
        manifest,
        Files.readString(manifest)
            .replaceFirst("\"finished\" *: *\"[^\"]*\"", "\"finished\": null"));
    return daily;
  }

  /** The topic has the fixture's name. */
  private static void stream(Path fixture, List<Row> rows, Path output, List<String> flags) {
    String topic = fixture.getFileName().toString();
    try (TopicWriter writer = kafka.topic(topic, PARTITIONS)) {
      writer.send(rows, TableFile.jsonLines()::line);
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                "analyze", "--stopAtEnd", "--input=" + kafka.address(topic), "--output=" + output));
    command.addAll(flags);
    CommandResult.of(command).summary();
  }

  /** Writes this version's fixture at the given path. */
  public static void main(String[] arguments) throws Exception {
    Path fixture = Path.of(arguments[0]);
    Path output = fixture.resolve("output");
    List<Row> rows = Traffic.table().withDays(3).withHits(600).rows();
    OlderFolder older =
        new OlderFolder(
            List.of(rows.subList(0, 350)), "nobody", List.of(rows.subList(350, rows.size())));
    List<String> flags = new ArrayList<>(older.oracle(List.of()).flags());
    flags.add("--buckets=2");
    Path scratch = Files.createTempDirectory("footfall-");
    try (KafkaServer server = KafkaServer.start(scratch)) {
      kafka = server;
      stream(fixture, older.read().get(0), output, flags);
      Path plan = output.resolve("_state/stream.json");
      Files.writeString(
          plan, Files.readString(plan).replace(server.servers(), "broker.invalid:9092"));
    }
    older.save(fixture);
    PathUtils.deleteDirectory(scratch);
  }
}
