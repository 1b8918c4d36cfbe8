package dev.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.smile.databind.SmileMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.S3Server;
import dev.footfall.testing.internal.server.TopicWriter;
import dev.footfall.testing.internal.traffic.XdmTraffic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ingest} as a process: on every runner, left running, killed, and with lakes in S3. */
@Tag("slow")
class IngestIT {
  private static final XdmTraffic TRAFFIC = new XdmTraffic(2, 3, 0.5);
  private static final String SCHEMA =
      """
      {"$id": "%s", "version": "%d", "properties": {"_id": {"type": "string"}, "timestamp": {"type": "string", "format": "date-time"},
       "productListItems": {"type": "array", "items": {"properties": {"SKU": {"type": "string"}, "quantity": {"type": "integer"}}}}%s}}""";

  private static final SmileMapper SMILE = new SmileMapper();

  @AutoClose private static KafkaServer kafka;

  @TempDir Path folder;
  private final String topic = "t" + UUID.randomUUID();
  private long sent;

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.start(data);
  }

  @BeforeEach
  void writeTenantsAndSchema() throws IOException {
    TRAFFIC.writeTenants(folder.resolve("tenants.json"), folder.resolve("lakes"));
    Files.writeString(
        Files.createDirectories(folder.resolve("schemas")).resolve("1.json"),
        SCHEMA.formatted(XdmTraffic.SCHEMA, 1, ""));
  }

  /** Each kill comes while messages arrive, and one lake is down until the end. */
  @Test
  void fourKillsLoseAndDoubleNothing() throws Exception {
    Path blocked =
        Files.writeString(Files.createDirectories(folder.resolve("lakes")).resolve("1"), "");
    Launcher ingest =
        ingest(
            "--input=" + kafka.address(topic),
            "--checkpointDir=" + folder.resolve("checkpoints"),
            "--flushInterval=500ms",
            "--writers=2");
    Random random = new Random(1);
    try (TopicWriter writer = kafka.topic(topic, 3)) {
      for (int kill = 0; kill < 4; kill++) {
        send(writer, 300);
        long before = sent;
        try (Launcher.Running job = ingest.start()) {
          Await.until(
              "the job caught up", job, () -> job().counts().getOrDefault("read", 0L) == before);
          assertThat(job.stderr(), containsString(kill == 0 ? "Starting run 1" : "Resuming run 1"));
          for (int burst = 0; burst < 8; burst++) {
            send(writer, 200);
            Thread.sleep(random.nextInt(400));
          }
        }
      }
    }
    assertThat(succeed(ingest, "--stopAtEnd"), containsString("Messages parked for ORG1@AdobeOrg"));
    Files.delete(blocked);
    succeed(ingest, "--replay");
    assertEachMessageIsThereOnce(folder.resolve("lakes"));
  }

  @Test
  void aStreamTakesUpNewTenantsAndVersionsAndIsTakenBackWithoutCheckpoints() throws Exception {
    Launcher ingest =
        ingest("--input=" + kafka.address(topic), "--runner=direct", "--flushInterval=500ms");
    try (TopicWriter writer = kafka.topic(topic, 2);
        Launcher.Running job = ingest.start()) {
      send(writer, 100);
      Await.until("the job published", job, () -> job().counts().getOrDefault("read", 0L) == 100);
      new XdmTraffic(3, 1, 0).writeTenants(folder.resolve("tenants.json"), folder.resolve("lakes"));
      Files.writeString(
          folder.resolve("schemas/2.json"),
          SCHEMA.formatted(XdmTraffic.SCHEMA, 2, ", \"rank\": {\"type\": \"integer\"}"));
      writer.send(
          "{\"_id\": \"new\", \"rank\": 7}".getBytes(UTF_8),
          Map.of(
              "imsOrgId",
              XdmTraffic.tenant(2),
              "datasetId",
              "fresh",
              "schemaId",
              XdmTraffic.SCHEMA,
              "schemaVersion",
              "2"));
      writer.flush();
      OutputFolder lake = OutputFolder.of(folder.resolve("lakes/2"));
      Await.until("the new tenant had its row", job, () -> !lake.tables().isEmpty());
      assertThat(lake.value("SELECT rank FROM fresh"), is(7L));
    }
    succeed(ingest, "--stopAtEnd");
    assertThat(
        OutputFolder.of(folder.resolve("lakes/2")).value("SELECT count(*) FROM fresh"), is(1L));
    assertThat(ids(folder.resolve("lakes/[01]")), is(goodIds()));
  }

  @Test
  void everyRunnerContinuesATopicAndReadsFiles() throws Exception {
    try (TopicWriter writer = kafka.topic(topic, 3)) {
      for (String runner : List.of("spark", "direct", "flink")) {
        send(writer, 400);
        succeed(ingest("--input=" + kafka.address(topic), "--stopAtEnd", "--runner=" + runner));
        assertEachMessageIsThereOnce(folder.resolve("lakes"));
      }
    }
    folder = Files.createDirectories(folder.resolve("files"));
    writeTenantsAndSchema();
    sent = 0;
    for (String runner : List.of("spark", "flink")) {
      succeed(ingest("--input=" + file(400), "--runner=" + runner, "--writers=3"));
      assertEachMessageIsThereOnce(folder.resolve("lakes"));
    }
  }

  @Test
  void eachTenantsKeysOpenOnlyItsOwnBucketAndABadLakeHoldsUpNoOther() throws Exception {
    assumeTrue(S3Server.isInstalled(), "Skipped: SeaweedFS is not installed");
    try (S3Server s3 = S3Server.start(folder.resolve("s3"), List.of("lake0", "lake1"));
        ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Stream.of("lake0", "lake1", "job").forEach(s3::createBucket);
      Path keys =
          Files.writeString(
              folder.resolve("keys"),
              "[zero]\naws_access_key_id=lake0\naws_secret_access_key="
                  + S3Server.secretOf("lake0"));
      Launcher ingest =
          Launcher.footfall()
              .withEnvironment("AWS_SHARED_CREDENTIALS_FILE", keys.toString())
              .withEnvironment("ONE_KEY", "lake1")
              .withEnvironment("ONE_SECRET", S3Server.secretOf("lake1"))
              .withArguments(
                  List.of(
                      "ingest",
                      "--tenants=" + folder.resolve("tenants.json"),
                      "--schemas=" + folder.resolve("schemas"),
                      "--badOutput=s3://job/ingest",
                      "--endpoint=" + s3.endpoint()));
      String own =
          "\"credentials\": {\"accessKeyIdEnv\": \"ONE_KEY\", \"secretAccessKeyEnv\": \"ONE_SECRET\"}";

      writeS3Tenants("\"credentials\": {\"file\": \"keys\", \"profile\": \"zero\"}");
      Launcher.Result refused = ingest.run("--input=" + file(300));
      assertThat(refused.stderr(), containsString("S3 refused access to s3://lake1/"));
      assertThat(s3.list("s3://lake1"), is(List.of()));
      int delivered = s3.list("s3://lake0").size();
      assertThat(delivered, is(3));

      writeS3Tenants(own + ", \"endpoint\": \"http://127.0.0.1:" + silent.getLocalPort() + "\"");
      assertThat(
          ingest.run("--input=" + file(300), "--lakeTimeout=10s").stderr(),
          containsString("ORG1@AdobeOrg did not take its files. It took no file for 10 seconds"));
      assertThat(s3.list("s3://lake0").size(), is(2 * delivered));

      writeS3Tenants(own);
      succeed(ingest, "--replay");
      s3.download("s3://lake0/xdm", folder.resolve("lakes/0"));
      s3.download("s3://lake1/xdm", folder.resolve("lakes/1"));
      try (Stream<Path> stored =
          Files.walk(s3.download("s3://job/ingest", folder.resolve("job")))) {
        for (Path file : stored.filter(Files::isRegularFile).toList()) {
          assertThat(
              Files.readString(file, StandardCharsets.ISO_8859_1),
              not(containsString(S3Server.SECRET_KEY)));
        }
      }
      assertEachMessageIsThereOnce(folder.resolve("lakes"));
    }
  }

  private void writeS3Tenants(String settingsOfOne) throws IOException {
    Files.writeString(
        folder.resolve("tenants.json"),
        """
        {"tenants": [{"id": "ORG0@AdobeOrg", "location": "s3://lake0/xdm", "credentials": {"profile": "zero"}},
                     {"id": "ORG1@AdobeOrg", "location": "s3://lake1/xdm", %s}]}"""
            .formatted(settingsOfOne));
  }

  private void assertEachMessageIsThereOnce(Path lakes) {
    for (int tenant = 0; tenant < TRAFFIC.tenants(); tenant++) {
      String id = XdmTraffic.tenant(tenant);
      assertThat(
          ids(lakes.resolve(Integer.toString(tenant))),
          is(
              good()
                  .filter(message -> message.at("/header/imsOrgId").asText().equals(id))
                  .map(IngestIT::idOf)
                  .sorted()
                  .toList()));
    }
    assertThat(job().value("SELECT count(*) FROM dead_letters"), is(sent / 100));
    assertThat(job().counts().get("read"), is(sent));
    assertThat(job().counts().get("rejected"), is(sent / 100));
  }

  private List<String> goodIds() {
    return good().map(IngestIT::idOf).sorted().toList();
  }

  private Stream<ObjectNode> good() {
    return LongStream.range(0, sent).filter(number -> !isBad(number)).mapToObj(TRAFFIC::message);
  }

  private static String idOf(JsonNode message) {
    return message.at("/body/xdmEntity/_id").asText();
  }

  private List<Object> ids(Path lake) {
    return job().query("SELECT _id FROM '" + lake + "/*/*/*.parquet' ORDER BY _id").stream()
        .map(row -> row.get("_id"))
        .toList();
  }

  private static boolean isBad(long number) {
    return number % 100 == 99;
  }

  /** In turn as JSON, as Smile, and as a bare record with headers. */
  private void send(TopicWriter writer, int count) throws IOException {
    for (long end = sent + count; sent < end; sent++) {
      ObjectNode message = TRAFFIC.message(sent);
      JsonNode header = message.get("header");
      if (isBad(sent)) {
        writer.send(sent % 200 == 99 ? null : "{broken".getBytes(UTF_8), Map.of());
      } else if (sent % 3 == 0) {
        writer.send(
            message.at("/body/xdmEntity").toString().getBytes(UTF_8),
            Map.of(
                "imsOrgId",
                header.get("imsOrgId").asText(),
                "datasetId",
                header.get("datasetId").asText(),
                "schemaId",
                XdmTraffic.SCHEMA,
                "schemaVersion",
                "1"));
      } else {
        writer.send(
            sent % 3 == 1 ? SMILE.writeValueAsBytes(message) : message.toString().getBytes(UTF_8),
            Map.of());
      }
    }
    writer.flush();
  }

  private Path file(int count) throws IOException {
    List<String> lines =
        LongStream.range(sent, sent + count)
            .mapToObj(number -> isBad(number) ? "{broken" : TRAFFIC.message(number).toString())
            .toList();
    sent += count;
    return Files.write(folder.resolve(sent + ".jsonl"), lines);
  }

  private OutputFolder job() {
    return OutputFolder.of(folder.resolve("job"));
  }

  private Launcher ingest(String... flags) {
    return Launcher.footfall()
        .withArguments(
            List.of(
                "ingest",
                "--tenants=" + folder.resolve("tenants.json"),
                "--schemas=" + folder.resolve("schemas"),
                "--badOutput=" + folder.resolve("job")))
        .withArguments(List.of(flags));
  }

  @CanIgnoreReturnValue
  private static String succeed(Launcher command, String... flags)
      throws IOException, InterruptedException {
    Launcher.Result result = command.run(flags);
    assertThat(result.stderr(), result.status(), is(0));
    return result.stdout();
  }
}
