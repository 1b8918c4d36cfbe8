package dev.footfall.pipelines.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.options.InputOptions;
import dev.footfall.options.StreamOptions;
import dev.footfall.pipelines.Footfall;
import dev.footfall.recordstream.internal.RecordProcessor;
import dev.footfall.recordstream.internal.ShardFlush;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import dev.footfall.testing.internal.traffic.XdmTraffic;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Record processors on a real broker: one that copies records to lines of text, and {@code ingest}.
 */
class RecordProcessorTest {
  @AutoClose private static KafkaServer kafka;

  @TempDir Path folder;

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.start(data);
  }

  private static final class Lines implements RecordProcessor.Splitter, RecordProcessor.Stager {
    private static final long serialVersionUID = 1;

    @Override
    public void split(RecordBatch batch, RecordProcessor.Shards out) {
      for (RecordBatch.Entry entry : batch.entries()) {
        String line =
            new String(entry.headers().get("from"), UTF_8)
                + new String(entry.value(), UTF_8)
                + "\n";
        out.send((int) entry.offset() % out.count(), line.getBytes(UTF_8));
      }
    }

    @Override
    public void stage(Iterable<byte[]> blocks, ShardFlush out) throws IOException {
      String path = out.stage("lines/" + out.name() + ".txt");
      try (OutputStream file = Storage.of(path).create(path)) {
        for (byte[] block : blocks) {
          file.write(block);
          out.tally().keep(1);
        }
      }
    }
  }

  @Test
  void eachRunPublishesItsNewRecordsOnce() throws Exception {
    Set<String> sent = new TreeSet<>();
    try (TopicWriter topic = kafka.topic("raw", 2)) {
      for (int run = 1; run <= 2; run++) {
        // Enough for a shard to spill.
        for (int i = 0; i < 30; i++) {
          String value = run + "-" + i + "x".repeat(400_000);
          topic.send(value.getBytes(UTF_8), Map.of("from", "test:"));
          sent.add("test:" + value);
        }
        topic.flush();
        StreamOptions options = PipelineOptionsFactory.as(StreamOptions.class);
        options.as(InputOptions.class).setInput(List.of(kafka.address("raw")));
        options.setStopAtEnd(true);
        PrintStream quiet = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        StreamManifest manifest =
            TopicRuns.process(
                    options,
                    new Console(quiet, quiet),
                    folder.resolve("out").toString(),
                    new RecordProcessor(
                        "copy",
                        Map.of(),
                        2,
                        false,
                        new Lines(),
                        new Lines(),
                        RecordProcessor.Delivery.NONE))
                .get(0);
        assertThat(manifest.counts().read(), is(30L));
        assertThat(
            manifest.inputs().stream().mapToLong(StreamManifest.Input::to).sum(), is(30L * run));
        assertThat(manifest.files().size(), is(2));
      }
    }
    List<String> lines = new ArrayList<>();
    for (File file : folder.resolve("out/lines").toFile().listFiles()) {
      lines.addAll(Files.readAllLines(file.toPath()));
    }
    Collections.sort(lines);
    assertThat(lines.equals(List.copyOf(sent)), is(true));
  }

  @Test
  void ingestRoutesByHeadersOrByTheEnvelope() throws IOException {
    Map<String, String> headers =
        Map.of(
            "imsOrgId",
            XdmTraffic.tenant(0),
            "datasetId",
            "events0",
            "schemaId",
            XdmTraffic.SCHEMA);
    byte[] enveloped = new XdmTraffic(1, 1, 0).message(1).toString().getBytes(UTF_8);
    try (TopicWriter topic = kafka.topic("xdm", 2)) {
      topic.send("{\"_id\": \"bare\"}".getBytes(UTF_8), headers);
      topic.send(enveloped, headers);
      topic.send(enveloped, Map.of());
      topic.send(enveloped, Map.of("imsOrgId", XdmTraffic.tenant(1)));
      topic.send(null, headers);
      topic.flush();
    }
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    int status = ingest("xdm", said, "--stopAtEnd");

    assertThat(said.toString(UTF_8), status, is(0));
    assertThat(
        OutputFolder.of(folder.resolve("lakes/0")).value("SELECT count(_id) FROM events0"), is(3L));
    assertThat(
        OutputFolder.of(folder.resolve("job"))
            .value("SELECT string_agg(reason, ' ' ORDER BY reason) FROM dead_letters"),
        is("ambiguous_route malformed"));
  }

  @Test
  @Timeout(90)
  void ingestStopsIfNothingThatComesToAnAddedPartitionIsAMessage() throws Exception {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    kafka.topic("text", 1).close();
    CompletableFuture<Integer> following =
        CompletableFuture.supplyAsync(() -> Uncheck.get(() -> ingest("text", said)));
    while (!Files.exists(folder.resolve("job/_state/stream.json")) && !following.isDone()) {
      Thread.sleep(50);
    }
    try (TopicWriter topic = kafka.grow("text", 2)) {
      topic.sendTo(1, Collections.nCopies(10, "<hit/>".getBytes(UTF_8)));
    }

    assertThat(following.get(), is(2));
    assertThat(said.toString(UTF_8), containsString("partition 1, offset 0: it is not valid JSON"));
    assertThat(ingest("text", said, "--stopAtEnd"), is(2));
  }

  private int ingest(String topic, OutputStream said, String... flags) throws IOException {
    Path schema =
        Files.writeString(
            folder.resolve("schema.json"),
            "{\"$id\": \""
                + XdmTraffic.SCHEMA
                + "\", \"properties\": {\"@id\": {\"type\": \"string\"}}}");
    Path tenants =
        new XdmTraffic(2, 1, 0)
            .writeTenants(folder.resolve("tenants.json"), folder.resolve("lakes"));
    List<String> command =
        new ArrayList<>(
            List.of(
                "ingest",
                "--input=" + kafka.address(topic),
                "--tenants=" + tenants,
                "--schemas=" + schema,
                "--badOutput=" + folder.resolve("job")));
    command.addAll(List.of(flags));
    PrintStream out = new PrintStream(said, true, UTF_8);
    return Footfall.run(command, out, out);
  }
}
