package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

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
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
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
