package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.SampleFeed;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code analyze --stopAtEnd} on a real broker and the direct runner. */
@Timeout(90)
class StreamTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final TableFile JSON = TableFile.jsonLines();

  @AutoClose private static KafkaServer kafka;

  @TempDir Path folder;
  private final String topic = "t" + UUID.randomUUID();

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.startSecured(data);
  }

  @ParameterizedTest
  @CsvSource({"adobe, 1", "adobe, 2", "jsonl, 3", "jsonl, 4", "csv, 5"})
  void aStreamEqualsTheBatchAndTheOracle(String format, long seed) throws IOException {
    List<Row> rows = SampleFeed.traffic(format, 3_000, 6, LocalDate.of(2026, 3, 1), seed).rows();
    AdobeFeed feed = AdobeFeed.create();
    TableFile table = format.equals("csv") ? TableFile.csv() : JSON;
    Path header =
        format.equals("adobe")
            ? feed.writeHeader(folder.resolve("header"))
            : table.write(folder.resolve("header"), List.of());
    Path file =
        format.equals("adobe")
            ? feed.writeHits(folder.resolve("rows"), rows)
            : table.write(folder.resolve("rows"), rows);
    try (TopicWriter writer = kafka.topic(topic, 1 + (int) seed)) {
      writer.send(jostled(rows, seed), format.equals("adobe") ? feed::line : table::line);
    }
    // Small polls and quick flushes, so that state is saved and restored many times.
    Path smallPolls = Files.writeString(folder.resolve("client"), "max.poll.records=60");
    String[] headless = {"--format=" + format, "--lookback=2d"};
    String[] headed = ObjectArrays.concat(headless, "--header=" + header);

    OutputFolder stream =
        output(
            ObjectArrays.concat(
                format.equals("jsonl") ? headless : headed,
                new String[] {
                  "--flushInterval=300ms", "--buckets=3", "--kafkaConfig=" + smallPolls
                },
                String.class));

    Oracle oracle = Oracle.of(rows).withLookback(Duration.ofDays(2));
    assertThat(stream, agreesWith(oracle));
    String[] reading = format.equals("adobe") ? headed : headless;
    assertThat(
        stream,
        hasSameTablesAs(CommandResult.output("analyze", file, folder.resolve("batch"), reading)));
    assertThat(stream, hasCountsThatAddUp());
    assertThat(stream.counts(), is(oracle.counts()));
    assertThat(
        lines(stream, "SELECT DISTINCT is_open FROM daily ORDER BY 1"), contains("false", "true"));
  }

  @Test
  void topicsOfDifferentFormatsMeetInOneAccountWithItsSpend() throws IOException {
    Map<String, String> cells =
        Map.of(
            "event",
            "transaction",
            "derived_tstamp",
            "2026-03-01 12:05:00.000",
            "domain_userid",
            "ann",
            "tr_total",
            "8",
            "geo_city",
            "Lyon");
    Map<String, String> records =
        Map.of(
            "ads",
                "{\"cookie\":\"ann\",\"event_time\":\"2026-03-01T12:00:00Z\",\"campaign\":\"spring\",\"cost\":1}",
            "snowplow",
                EnrichedColumns.NAMES.stream()
                    .map(name -> cells.getOrDefault(name, ""))
                    .collect(Collectors.joining("\t")),
            "xdm",
                "{\"timestamp\":\"2026-03-01T12:01:00Z\",\"identityMap\":{\"ECID\":[{\"id\":\"ann\"}]}}");
    records.forEach(
        (name, record) -> {
          try (TopicWriter writer = kafka.topic(topic + name, 1)) {
            writer.sendTo(0, List.of(record.getBytes(UTF_8)));
          }
        });
    Path sources =
        Files.writeString(
            folder.resolve("sources.json"),
            """
     [{"input": "%sads", "columns": "visitor_id:cookie,kind:=click", "keep": ""},
      {"input": "%<ssnowplow", "format": "snowplow"},
      {"input": "%<sxdm", "format": "xdm", "keep": ""}]"""
                .formatted(kafka.address(topic)));
    Path spend =
        Files.writeString(folder.resolve("spend.csv"), "date,campaign,cost\n2026-03-01,spring,2");

    run(
            "--sources=" + sources,
            "--output=" + tables().path(),
            "--account=shop",
            "--keep=geo_city",
            "--spend=" + spend)
        .summary();
    assertThat(
        lines(tables(), "SELECT account, cost, click_conversions, revenue FROM campaigns"),
        contains("shop 3 1 8"));
    assertThat(lines(tables(), "SELECT events, geo_city FROM sessions"), contains("2 Lyon"));
  }

  @Test
  void keptColumnsAreNamedByTheLookupsThatCameWithTheHeader() throws IOException {
    List<Row> rows = Traffic.adobe().withHits(200).withDays(1).rows();
    AdobeFeed feed = AdobeFeed.create();
    Path delivery = folder.resolve("delivery");
    Path archive =
        feed.write(delivery, rows).stream()
            .filter(file -> file.toString().contains("lookup_data"))
            .findFirst()
            .orElseThrow();
    Path header = feed.writeHeader(folder.resolve("column_headers.tsv"));
    try (TopicWriter writer = kafka.topic(topic, 1)) {
      writer.send(rows, feed::line);
    }
    String browsers = "SELECT browser, count(*) FROM events GROUP BY 1 ORDER BY 1";
    OutputFolder batch =
        CommandResult.output("analyze", delivery, folder.resolve("batch"), "--keep=browser");

    into("archive", "--keep=browser", "--buckets=1", "--header=" + archive).summary();
    OutputFolder named = OutputFolder.of(folder.resolve("archive"));
    CommandResult bare = analyze("--keep=browser", "--buckets=1", "--header=" + header);

    assertThat(lines(named, browsers), is(lines(batch, browsers)));
    assertThat(lines(tables(), browsers), not(lines(batch, browsers)));
    assertThat(bare.err(), containsString("no browser.tsv"));
  }

  @Test
  void eachRunContinuesTheFolderAndTakesInNewPartitions() throws IOException {
    List<Row> rows = Traffic.table().withDays(5).rows();
    int partitions = 1;
    for (List<Row> piece : Rows.cut(rows, 3, 7)) {
      try (TopicWriter writer = kafka.topic(topic, partitions)) {
        writer.send(piece, JSON::line);
      }
      analyze("--consumerGroup=" + topic, "--buckets=" + (5 - partitions)).summary();
      kafka.grow(topic, ++partitions).close();
    }

    assertThat(analyze().summary(), containsString("nothing new"));
    assertThat(tables(), agreesWith(Oracle.of(rows)));
    assertThat(tables().counts(), is(Oracle.of(rows).counts()));
    assertThat(
        kafka
            .ask(admin -> admin.listConsumerGroupOffsets(topic).partitionsToOffsetAndMetadata())
            .values()
            .stream()
            .mapToLong(OffsetAndMetadata::offset)
            .sum(),
        is((long) rows.size()));
    assertThat(
        CommandResult.output("visitors", tables().path(), folder.resolve("years"))
            .value("SELECT sum(sessions)::BIGINT FROM visitors"),
        is(tables().value("SELECT count(*) FROM sessions")));
    assertThat(
        analyze("--sessionGap=5m").refusal(), containsString("would change the stream's results"));
  }

  @Test
  void lateAndBadRecordsAreRejectsAndWrongClocksMakeNothingLate() {
    List<byte[]> records = new ArrayList<>(minutes(0, 30));
    records.add(JSON.line(Row.event("late", NOON)));
    records.add(JSON.line(Row.event("in time", NOON.plusSeconds(16 * 60))));
    records.addAll(
        Arrays.asList(
            "{oops".getBytes(UTF_8), new byte[0], null, "x".repeat(9 << 20).getBytes(UTF_8)));
    for (int days : new int[] {2, 30, 100, 36_500}) {
      records.add(JSON.line(Row.event("wrong clock", NOON.plus(Duration.ofDays(days)))));
    }
    records.addAll(minutes(30, 60));
    records.add(
        JSON.line(
            Row.event("ann", NOON.plusSeconds(3_600)).with("revenue", 1).with("currency", "EUR")));
    records.add(
        JSON.line(
            Row.event("ann", NOON.plusSeconds(3_601)).with("revenue", 1).with("currency", "USD")));
    try (TopicWriter writer = kafka.topic(topic, 3)) {
      writer.sendTo(1, records);
    }

    OutputFolder stream = output("--lateRows=reject");

    assertThat(
        lines(
            stream,
            "SELECT line, reason FROM rejects WHERE source = '" + topic + "/1' ORDER BY line"),
        contains(
            "30 late",
            "32 malformed",
            "33 malformed",
            "34 malformed",
            "35 long_row",
            "71 currency"));
    assertThat(
        lines(stream, "SELECT raw FROM rejects WHERE reason = 'late'"),
        contains(new String(records.get(30), UTF_8)));
    assertThat(stream.counts(), allOf(hasEntry("read", 72L), hasEntry("kept", 66L)));
    assertThat(stream.table("events"), hasSize(66));
  }

  @Test
  void abortedTransactionsAreNotReadAndTheirMarkersDoNotHoldUpTheEnd() {
    kafka.topic(topic, 1).close();
    Map<String, Object> settings = new HashMap<>(kafka.client());
    settings.put("transactional.id", topic);
    try (KafkaProducer<byte[], byte[]> producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      producer.initTransactions();
      producer.beginTransaction();
      minutes(0, 12).forEach(value -> producer.send(new ProducerRecord<>(topic, value)));
      producer.commitTransaction();
      producer.beginTransaction();
      minutes(12, 20).forEach(value -> producer.send(new ProducerRecord<>(topic, value)));
      producer.flush();
      producer.abortTransaction();
    }

    assertThat(output().table("events"), hasSize(12));
  }

  @Test
  void aStreamStartsWhereItIsTold() throws Exception {
    Instant between;
    try (TopicWriter writer = kafka.topic(topic, 1)) {
      writer.sendTo(0, minutes(0, 5));
      between = Instant.now().plusMillis(1);
      Thread.sleep(5); // Kafka's timestamps are in milliseconds.
      writer.sendTo(0, minutes(5, 8));
      kafka.ask(
          admin ->
              admin
                  .alterConsumerGroupOffsets(
                      topic, Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(6)))
                  .all());

      assertThat(into("time", "--startFrom=" + between).summary(), containsString("Read 3 rows"));
      assertThat(
          into("group", "--startFrom=committed", "--consumerGroup=" + topic).summary(),
          containsString("Read 2 rows"));
      assertThat(output("--startFrom=latest").table("sessions"), is(empty()));
      writer.sendTo(0, minutes(8, 9));
    }
    assertThat(output("--startFrom=latest").table("events"), hasSize(1));

    kafka.ask(
        admin ->
            admin
                .deleteRecords(
                    Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(9)))
                .all());
    assertThat(into("time").refusal(), containsString("no longer has offset 8"));
  }

  @Test
  void aSecuredListenerIsReadAndItsPasswordIsWrittenNowhere() throws IOException {
    try (TopicWriter writer = kafka.topic(topic, 1)) {
      writer.sendTo(0, minutes(0, 20));
    }
    String input = "--input=" + kafka.securedAddress(topic);
    String output = "--output=" + tables().path();
    Path wrong = kafka.writeClientConfig(folder.resolve("wrong"), "wrong-password");
    Path broken = kafka.writeClientConfig(folder.resolve("broken"), "x\" broken-password \"");
    Path right = kafka.writeClientConfig(folder.resolve("right"), KafkaServer.PASSWORD);

    assertThat(
        run(input, output, "--kafkaConfig=" + wrong).refusal(),
        allOf(containsString("refused"), not(containsString("wrong-password"))));
    assertThat(
        run(input, output, "--kafkaConfig=" + broken).refusal(),
        allOf(containsString("sasl.jaas.config"), not(containsString("broken-password"))));
    CommandResult result = run(input, output, "--kafkaConfig=" + right);

    assertThat(result.summary(), containsString("Read 20 rows"));
    assertThat(result.err(), not(containsString(KafkaServer.PASSWORD)));
    try (Stream<Path> written = Files.walk(tables().path())) {
      for (Path file : written.filter(Files::isRegularFile).toList()) {
        assertThat(
            file.toString(),
            Files.readString(file, ISO_8859_1),
            not(containsString(KafkaServer.PASSWORD)));
      }
    }
  }

  @Test
  void aBrokerThatNeverAnswersIsNamed() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String server = "127.0.0.1:" + silent.getLocalPort();
      assertThat(
          run("--input=kafka://" + server + "/hits", "--output=" + tables().path()).refusal(),
          containsString("No Kafka broker answered at " + server));
    }
  }

  @Test
  void mistakesAreRefusedBeforeAnythingIsWritten() throws IOException {
    String output = "--output=" + tables().path();
    assertThat(analyze().refusal(), containsString("has no topic " + topic));
    assertThat(kafka.ask(admin -> admin.listTopics().names()), not(hasItem(topic)));
    assertThat(analyze("--format=adobe").refusal(), containsString("--header"));
    assertThat(
        analyze("--header=" + Files.writeString(folder.resolve("header"), "a\tb")).refusal(),
        containsString("post_visid_high"));
    assertThat(
        analyze(
                "--spend="
                    + Files.writeString(
                        folder.resolve("spend"), "date,campaign,cost\n2026-03-01,a,1"))
            .refusal(),
        containsString("needs its account"));
    assertThat(analyze("--startFrom=yesterday").refusal(), containsString("earliest, latest"));
    assertThat(
        analyze("--kafkaConfig=" + folder.resolve("absent")).refusal(),
        containsString("Cannot read --kafkaConfig"));
    assertThat(analyze("--input=" + folder).refusal(), containsString("both files and a topic"));
    assertThat(
        run("--input=kafka://ann:secret@" + kafka.servers() + "/hits", output).refusal(),
        allOf(containsString("--kafkaConfig"), not(containsString("secret"))));
    assertThat(
        run("--input=" + folder, output).refusal(), containsString("Leave them out for files"));
    assertThat(Files.exists(tables().path()), is(false));
  }

  /** Delays each row by up to four minutes, which is within the default lateness. */
  private static List<Row> jostled(List<Row> rows, long seed) {
    Random random = new Random(seed);
    return rows.stream()
        .map(row -> Map.entry(row.time().plusSeconds(random.nextInt(240)), row))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static List<byte[]> minutes(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(minute -> JSON.line(Row.event("ann", NOON.plusSeconds(60L * minute))))
        .toList();
  }

  private OutputFolder tables() {
    return OutputFolder.of(folder.resolve("tables"));
  }

  private OutputFolder output(String... flags) {
    analyze(flags).summary();
    return tables();
  }

  private CommandResult analyze(String... flags) {
    return into("tables", flags);
  }

  private CommandResult into(String name, String... flags) {
    return run(
        ObjectArrays.concat(
            new String[] {"--input=" + kafka.address(topic), "--output=" + folder.resolve(name)},
            flags,
            String.class));
  }

  private static CommandResult run(String... flags) {
    return CommandResult.of(Lists.asList("analyze", "--stopAtEnd", flags));
  }
}
