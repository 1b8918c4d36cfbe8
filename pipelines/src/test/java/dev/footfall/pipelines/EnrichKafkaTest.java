package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.PackedRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import dev.footfall.testing.internal.traffic.SnowplowTraffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnrichKafkaTest {
  private static final SnowplowTraffic TRAFFIC = SnowplowTraffic.seeded(6);
  @TempDir static Path folder;
  @AutoClose private static KafkaServer kafka;
  private static List<String> flags;

  @BeforeAll
  static void start() throws Exception {
    kafka = KafkaServer.start(folder.resolve("kafka"));
    flags = SnowplowSetup.in(folder.resolve("config")).fingerprint().flags();
  }

  private static void send(String topic, int from, int to, byte[]... more) {
    try (TopicWriter writer = kafka.topic(topic, 2)) {
      IntStream.range(from, to).forEach(i -> writer.send(TRAFFIC.record(i).bytes(), Map.of()));
      Stream.of(more).forEach(value -> writer.send(value, Map.of()));
      writer.flush();
    }
  }

  private static List<String> read(String topic) {
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(kafka.client(), new StringDeserializer(), new StringDeserializer())) {
      TopicPartition only = new TopicPartition(topic, 0);
      consumer.assign(List.of(only));
      consumer.seek(only, 0);
      List<String> values = new ArrayList<>();
      for (long end = consumer.endOffsets(List.of(only)).get(only);
          consumer.position(only) < end; ) {
        consumer.poll(Duration.ofSeconds(1)).forEach(record -> values.add(record.value()));
      }
      return values;
    }
  }

  @Test
  void aTopicIsShreddedWithNoDuplicateAcrossRuns() throws IOException {
    Path out = folder.resolve("files");
    String[] command = {
      "--input=" + kafka.address("raw"), "--output=" + out, "--stopAtEnd", "--shred"
    };
    String id = "aaaaaaaa-0000-4000-8000-000000000001";
    send(
        "raw",
        0,
        20,
        TRAFFIC.record(3).bytes(),
        new byte[] {11, 0},
        null,
        CollectorRecord.get("/i", "e=pv&eid=" + id).bytes());
    EnrichRun.succeeding(flags, command);
    send("raw", 15, 30, CollectorRecord.get("/i", "e=pp&eid=" + id).bytes());
    assertThat(EnrichRun.succeeding(flags, command), containsString("5 not shredded"));
    assertThat(EnrichRun.lines(out.resolve("good")), hasSize(38));
    assertThat(EnrichRun.lines(out.resolve("bad")), hasSize(2));
    assertThat(EnrichRun.ids(out.resolve(EnrichRun.ATOMIC)), hasSize(32));
    assertThat(new HashSet<>(EnrichRun.ids(out.resolve(EnrichRun.ATOMIC))), hasSize(32));
    assertThat(
        CommandResult.of("visitors", out, folder.resolve("visitors")).refusal(),
        containsString("holds the runs of enrich"));
  }

  @Test
  void aTopicWithNoPayloadIsRefusedButOneOfOnlyBadEventsIsRead() throws IOException {
    Path out = folder.resolve("unread");
    String[] command = {"--input=" + kafka.address("wrong"), "--output=" + out, "--stopAtEnd"};
    send("wrong", 0, 0, Collections.nCopies(10, new byte[] {'{', '}'}).toArray(byte[][]::new));
    assertThat(
        EnrichRun.of(flags, command).refusal(),
        containsString("offset 0: it is no record of --format=thrift"));
    assertThat(Files.exists(out), is(false));

    send("wrong", 0, 0, CollectorRecord.get("/i", "e=no").bytes());
    EnrichRun.succeeding(flags, command);
    assertThat(EnrichRun.lines(out.resolve("bad")), hasSize(11));
  }

  @Test
  void aTopicGoesToTopicsAndWhatIsTooLargeIsABadRow() {
    String large = "x".repeat(1 << 20);
    send(
        "collected",
        0,
        10,
        CollectorRecord.get("/i", "e=no&page=" + large).bytes(),
        CollectorRecord.get("/i", "e=pv&page=" + large).bytes());
    EnrichRun.succeeding(
        flags,
        "--input=" + kafka.address("collected"),
        "--output=" + kafka.address("good"),
        "--badOutput=" + kafka.address("bad"),
        "--stopAtEnd",
        "--acceptLongValues");
    assertThat(read("good"), hasSize(10));
    assertThat(
        read("bad"),
        containsInAnyOrder(
            containsString("an enriched event must fit"), containsString("a bad row must fit")));
  }

  @Test
  void compressedRecordsAreEnrichedAndThenAnalyzed() throws IOException {
    List<byte[]> views =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    CollectorRecord.get("/i", "e=pv&duid=ann&page=" + i)
                        .time(1_772_323_200_000L + i)
                        .bytes())
            .toList();
    send(
        "packed",
        0,
        0,
        PackedRecord.ZSTD.of(views.subList(0, 3)),
        PackedRecord.GZIP.of(views.subList(3, 6)));
    Path out = folder.resolve("unpacked");
    EnrichRun.succeeding(
        flags, "--input=" + kafka.address("packed"), "--output=" + out, "--stopAtEnd");
    List<byte[]> lines =
        EnrichRun.lines(out.resolve("good")).stream().map(line -> line.getBytes(UTF_8)).toList();

    send(
        "enriched",
        0,
        0,
        PackedRecord.ZSTD.of(lines.subList(0, 3)),
        lines.get(3),
        PackedRecord.GZIP.of(List.of(lines.get(4), new byte[] {'x'}, lines.get(5))),
        PackedRecord.ZSTD.of(Collections.nCopies(17, new byte[8 << 20])));
    Path analyzed = folder.resolve("tables");
    CommandResult.of(
            List.of(
                "analyze",
                "--input=" + kafka.address("enriched"),
                "--format=snowplow",
                "--output=" + analyzed,
                "--stopAtEnd"))
        .summary();
    OutputFolder tables = OutputFolder.of(analyzed);
    assertThat(
        CommandResult.lines(tables, "SELECT visitor_id, page_views FROM sessions"),
        contains("ann 6"));
    assertThat(
        CommandResult.lines(tables, "SELECT count(*), count_if(reason = 'long_row') FROM rejects"),
        contains("2 1"));
  }

  @Test
  void piiEventsWithNoTopicToGoToAreRefused() throws IOException {
    SnowplowSetup setup =
        SnowplowSetup.in(folder.resolve("pii"))
            .enrichment(
                "pii_enrichment_config",
                "2-0-0",
                """
                {"pii": [], "strategy": {"pseudonymize": {"hashFunction": "MD5", "salt": "s"}}}, "emitEvent": true""");
    assertThat(
        EnrichRun.of(
                setup.flags(),
                "--input=" + kafka.address("any"),
                "--output=" + kafka.address("hashed"),
                "--badOutput=" + folder.resolve("none"),
                "--stopAtEnd")
            .refusal(),
        containsString("Name a topic with --piiOutput"));
  }

  @Test
  void filesGoToATopicOnceIfAFolderKeepsTheBadRows() throws IOException {
    Path settings = Files.writeString(folder.resolve("kafka.properties"), "compression.type=gzip");
    String[] command = {
      "--input=" + TRAFFIC.write(folder.resolve("raw.txt"), 0, 7),
      "--output=" + kafka.address("loaded"),
      "--badOutput=" + folder.resolve("refused"),
      "--kafkaConfig=" + settings
    };
    EnrichRun.succeeding(flags, command);
    EnrichRun.succeeding(flags, command);
    assertThat(read("loaded"), hasSize(7));
  }
}
