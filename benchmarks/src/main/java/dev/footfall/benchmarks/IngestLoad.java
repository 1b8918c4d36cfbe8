package dev.footfall.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import dev.footfall.testing.internal.traffic.XdmTraffic;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Some XDM traffic in which each table has a schema of its own, and runs of {@code ingest} on it.
 */
final class IngestLoad {
  private static final int PARTITIONS = 8;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String OWN_SCHEMA =
      """
      {"$id": "%s", "allOf": [{"$ref": "%s"}], "properties": {"_own": {"properties": {"%s": {"type": "string"}}}}}""";

  private final XdmTraffic traffic;
  private final int messages;
  private final Path folder;

  IngestLoad(Bench bench, XdmTraffic traffic, int messages) throws IOException {
    this.traffic = traffic;
    this.messages = messages;
    this.folder = bench.scratch("xdm-" + UUID.randomUUID());
    Path adobes =
        bench
            .flags()
            .path(
                "input",
                Path.of(System.getProperty("footfall.root"), "../shared/data/xdm/schemas"));
    if (!Files.isDirectory(adobes)) {
      throw new BenchmarkFailure(
          adobes + " is absent. Give --input a folder of Adobe's ExperienceEvent schemas.");
    }
    Path schemas = XdmTraffic.writeSchemas(adobes, folder.resolve("schemas"));
    for (int tenant = 0; tenant < traffic.tenants(); tenant++) {
      for (int dataset = 0; dataset < traffic.datasets(); dataset++) {
        String name = "t" + tenant + "d" + dataset;
        Files.writeString(
            schemas.resolve(name + ".json"),
            OWN_SCHEMA.formatted(
                schemaOf(XdmTraffic.tenant(tenant), XdmTraffic.dataset(dataset)),
                XdmTraffic.SCHEMA,
                name));
      }
    }
    traffic.writeTenants(folder.resolve("tenants.json"), folder.resolve("run/lakes"));
  }

  /** Publishes the messages, and gives the topic's address. */
  String toTopic(KafkaServer kafka) throws IOException {
    String topic = folder.getFileName().toString();
    try (TopicWriter writer = kafka.topic(topic, PARTITIONS)) {
      for (long number = 0; number < messages; number++) {
        writer.send(message(number), Map.of());
      }
      writer.flush();
    }
    return kafka.address(topic);
  }

  Path toFile() throws IOException {
    Path file = folder.resolve("messages.jsonl");
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (long number = 0; number < messages; number++) {
        out.write(message(number));
        out.write('\n');
      }
    }
    return file;
  }

  @CanIgnoreReturnValue
  double ingestTopic(String address, String... flags) throws IOException, InterruptedException {
    return ingest(
        Stream.concat(
                Stream.of(
                    "--input=" + address,
                    "--stopAtEnd",
                    "--checkpointDir=" + folder.resolve("run/checkpoints")),
                Stream.of(flags))
            .toArray(String[]::new));
  }

  /** The seconds of a run into empty lakes, which must then hold every message. */
  @CanIgnoreReturnValue
  double ingest(String... flags) throws IOException, InterruptedException {
    Folders.delete(folder.resolve("run"));
    double seconds =
        Bench.seconds(
            Bench.withHeap(Launcher.footfall(), "2g")
                .withArguments(
                    List.of(
                        "ingest",
                        "--tenants=" + folder.resolve("tenants.json"),
                        "--schemas=" + folder.resolve("schemas"),
                        "--badOutput=" + folder.resolve("run/job"))),
            flags);
    Bench.expectAllRead(folder.resolve("run/job"), messages);
    expectRows(folder.resolve("run/lakes"), messages);
    return seconds;
  }

  static void expectRows(Path lakes, long messages) {
    Object rows =
        OutputFolder.of(lakes.resolve("none"))
            .value(
                "SELECT sum(num_rows)::BIGINT FROM parquet_file_metadata("
                    + DuckDbJob.quote(lakes + "/**/*.parquet")
                    + ")");
    if (!Long.valueOf(messages).equals(rows)) {
      throw new BenchmarkFailure("Expected " + messages + " rows in " + lakes + ", not " + rows);
    }
  }

  JsonNode totals() {
    return OutputFolder.of(folder.resolve("run/job")).manifests().get(0).path("totals");
  }

  OutputFolder lake(int tenant) {
    return OutputFolder.of(folder.resolve("run/lakes/" + tenant));
  }

  private byte[] message(long number) throws IOException {
    ObjectNode message = traffic.message(number);
    JsonNode header = message.get("header");
    // The body's reference is the same object.
    ((ObjectNode) header.get("schemaRef"))
        .put("id", schemaOf(header.get("imsOrgId").asText(), header.get("datasetId").asText()));
    return JSON.writeValueAsBytes(message);
  }

  private static String schemaOf(String tenant, String dataset) {
    return "https://ns.adobe.com/" + tenant + "/schemas/" + dataset;
  }
}
