package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Topics as managed services and other teams' producers leave them. */
@Timeout(90)
class ManagedTopicsTest {
  @AutoClose private static KafkaServer kafka;

  @TempDir Path folder;
  private Path tables;
  private final String topic = "t" + UUID.randomUUID();

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.startSecured(data);
  }

  @BeforeEach
  void nameTheOutput() {
    tables = folder.resolve("tables");
  }

  @Test
  void theSignInOfAmazonMskIsOfferedToTheBroker() throws IOException {
    Path config = kafka.writeClientConfig(folder.resolve("msk"), "unused");
    Files.writeString(
        config,
        """
        sasl.mechanism=AWS_MSK_IAM
        sasl.jaas.config=software.amazon.msk.auth.iam.IAMLoginModule required;
        sasl.client.callback.handler.class=software.amazon.msk.auth.iam.IAMClientCallbackHandler
        """,
        StandardOpenOption.APPEND);

    assertThat(
        CommandResult.of(
                List.of(
                    "analyze",
                    "--input=" + kafka.securedAddress(topic),
                    "--output=" + tables,
                    "--kafkaConfig=" + config))
            .refusal(),
        containsString("'AWS_MSK_IAM' not enabled in the server"));
  }

  @Test
  void jsonFromASchemaRegistrysSerializerIsRead() {
    byte[] schemaId = {0, 0, 0, 1, '{'};
    try (TopicWriter writer = kafka.topic(topic, 1)) {
      writer.sendTo(0, minutes(0, 20).stream().map(json -> Bytes.concat(schemaId, json)).toList());
      writer.sendTo(0, minutes(20, 30));
    }

    assertThat(countsOfARun(), allOf(hasEntry("read", 30L), hasEntry("kept", 30L)));
  }

  @Test
  void aTopicOfWhichNothingParsesIsRefusedUntilSomethingDoes() {
    try (TopicWriter writer = kafka.topic(topic, 2)) {
      writer.sendTo(1, Collections.nCopies(250, "<hit/>".getBytes(UTF_8)));
      assertThat(
          analyze(tables).refusal(),
          allOf(
              containsString("Nothing in the topic " + topic),
              containsString("partition 1, offset 0: ")));
      assertThat(Files.exists(tables), is(false));
      assertThat(
          analyze(folder.resolve("regardless"), "--maxRejectShare=1").summary(),
          containsString("Read 250 rows"));

      writer.sendTo(1, minutes(0, 1));
    }
    assertThat(countsOfARun(), allOf(hasEntry("rejected", 250L), hasEntry("kept", 1L)));
  }

  @Test
  void aJobStopsIfNothingThatComesToAnEmptyTopicParses() throws Exception {
    try (TopicWriter writer = kafka.topic(topic, 1)) {
      CompletableFuture<CommandResult> following =
          CompletableFuture.supplyAsync(
              () ->
                  CommandResult.of(
                      List.of("analyze", "--input=" + kafka.address(topic), "--output=" + tables)));
      while (!Files.exists(tables) && !following.isDone()) {
        Thread.sleep(50);
      }
      writer.sendTo(0, Collections.nCopies(20, "<hit/>".getBytes(UTF_8)));

      assertThat(following.get().refusal(), containsString("Nothing in the topic " + topic));
    }
  }

  private static List<byte[]> minutes(int from, int to) {
    Instant noon = Instant.parse("2026-03-01T12:00:00Z");
    return IntStream.range(from, to)
        .mapToObj(
            minute -> TableFile.jsonLines().line(Row.event("ann", noon.plusSeconds(60L * minute))))
        .toList();
  }

  private Map<String, Long> countsOfARun() {
    analyze(tables).summary();
    return OutputFolder.of(tables).counts();
  }

  private CommandResult analyze(Path output, String... flags) {
    List<String> command =
        Lists.newArrayList(
            "analyze", "--stopAtEnd", "--input=" + kafka.address(topic), "--output=" + output);
    command.addAll(List.of(flags));
    return CommandResult.of(command);
  }
}
