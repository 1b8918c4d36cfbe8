package dev.footfall.runners;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.S3Server;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** Flink's session and application clusters, through {@code flink run} and the REST API. */
class FlinkClusterIT extends ClusterSetup {
  private FlinkCluster flink;

  @BeforeEach
  void prepareCluster() throws IOException {
    flink = new FlinkCluster(folder, daemons);
  }

  @Test
  void aSessionClusterRunsBatchesAndOutlivesARefusal() throws Exception {
    flink.startSession();
    flink.startWorker(1);
    flink.startWorker(1);
    String jar = flink.upload();

    HttpResponse<String> refused = flink.runUploaded(jar, batch("nothing", "refused"));
    assertThat(refused.body(), containsString("footfall: No file matches"));
    assertThat(flink.run().withArguments(batch("nothing", "refused")).run().status(), is(2));

    // The second finds nothing new.
    for (int times = 0; times < 2; times++) {
      HttpResponse<String> answer = flink.runUploaded(jar, batch("feed", "rest-batch"));
      assertThat(answer.body(), answer.statusCode(), is(200));
    }
    succeed(flink.run("-d").withArguments(batch("feed", "client-batch")).run());

    assertThat(download("rest-batch"), agreesWith(Oracle.of(ROWS)));
    assertThat(download("client-batch"), agreesWith(Oracle.of(ROWS)));
  }

  @Test
  void aStreamOnASessionClusterOutlivesAWorkerAndChangesClients() throws Exception {
    flink.startSession();
    flink.startWorker(1);
    Launcher.Running worker = flink.startWorker(1);
    try (KafkaServer kafka = KafkaServer.start(folder.resolve("kafka"));
        TopicWriter writer = kafka.topic("hits", 4)) {
      List<String> stream = stream(kafka, "session", folder.resolve("checkpoints").toString());
      try (Launcher.Running client =
          QuickStart.footfall()
              .withArguments(stream)
              .start("--flinkMaster=" + flink.master(), "--parallelism=2")) {
        writer.send(ROWS.subList(0, 500), FEED::line);
        Daemons.await(client, "read 500");
        writer.send(ROWS.subList(500, 1_000), FEED::line);
        worker.kill();
        worker = flink.startWorker(1);
        writer.send(ROWS.subList(1_000, 1_500), FEED::line);
        Daemons.await(client, "read 1,500");
        succeed(flink.client("cancel", flink.runningJob()).run());
      }

      writer.send(ROWS.subList(1_500, 2_000), FEED::line);
      HttpResponse<String> answer = flink.runUploaded(flink.upload(), stream);
      assertThat(answer.body(), answer.statusCode(), is(200));
      awaitRead("session", 2_000, worker);
      succeed(flink.client("cancel", flink.runningJob()).run());

      writer.send(ROWS.subList(2_000, 2_500), FEED::line);
      assertThat(
          succeed(flink.run("-d").withArguments(stream).run()), containsString("Resuming run 1"));
      awaitRead("session", 2_500, worker);
      succeed(
          flink
              .client("stop", "--drain", "-p", folder.toUri().toString(), flink.runningJob())
              .run());

      writer.send(ROWS.subList(2_500, ROWS.size()), FEED::line);
      assertThat(
          succeed(flink.run().withArguments(stream).run("--stopAtEnd")),
          containsString("Starting run 2"));
    }
    assertIsWhole("session");
  }

  @Test
  void anApplicationRunsABatchThoughItsMasterDiesAndThenFindsNothingNew() throws Exception {
    flink.startHighAvailability();
    // With no worker yet, the job waits.
    Launcher.Running master = flink.startApplication(batch("feed", "application-batch"));
    Daemons.await(master, "from state CREATED to RUNNING");
    master.kill();
    master = flink.startApplication(batch("feed", "application-batch"));
    flink.startWorker(2);
    assertThat(succeed(master.await()), containsString("was recovered successfully"));

    FlinkCluster plain = new FlinkCluster(folder, daemons);
    plain.startWorker(1);
    assertThat(
        succeed(plain.startApplication(batch("feed", "application-batch")).await()),
        containsString("Application completed SUCCESSFULLY"));

    assertThat(download("application-batch"), agreesWith(Oracle.of(ROWS)));
  }

  @Test
  void anApplicationRunsBothJobsOfAnErasureOfUsers() throws Exception {
    Path events =
        Files.writeString(
            folder.resolve("events.csv"),
            """
            visitor_id,user_id,event_time
            laptop,ann,2026-03-01T12:00:00Z
            phone,ann,2026-03-01T13:00:00Z
            tablet,bob,2026-03-01T14:00:00Z
            """);
    Path tables = folder.resolve("tables");
    FaultScenarios.succeed(List.of("analyze", "--input=" + events, "--output=" + tables));
    Path users = Files.writeString(folder.resolve("users.txt"), "ann\n");

    // With high availability, Flink gives every job of an application the same id.
    flink.startHighAvailability();
    Launcher.Running master =
        flink.startApplication(List.of("forget", "--input=" + tables, "--users=" + users));
    flink.startWorker(2);

    assertThat(succeed(master.await()), containsString("Application completed SUCCESSFULLY"));
    assertThat(
        OutputFolder.of(tables).value("SELECT string_agg(visitor_id) FROM events"), is("tablet"));
  }

  @Test
  void anApplicationsStreamWithRocksDbInS3LosesAndDoublesNothing() throws Exception {
    String[] state = {
      "state.backend.type=rocksdb",
      "execution.checkpointing.incremental=true",
      "s3.endpoint=" + s3.endpoint(),
      "s3.path.style.access=true",
      "s3.access-key=" + S3Server.ACCESS_KEY,
      "s3.secret-key=" + S3Server.SECRET_KEY
    };
    flink.set(state);
    flink.set("execution.checkpointing.data-inline-threshold=0");
    flink.startHighAvailability();
    try (KafkaServer kafka = KafkaServer.start(folder.resolve("kafka"));
        TopicWriter writer = kafka.topic("hits", 4)) {
      List<String> stream = stream(kafka, "application", BUCKET + "/checkpoints");
      writer.send(ROWS.subList(0, 500), FEED::line);
      Launcher.Running master = flink.startApplication(stream);
      Launcher.Running worker = flink.startWorker(2);
      awaitRead("application", 500, master);
      assertThat(worker.stdout(), containsString("Finished building RocksDB keyed state-backend"));
      assertThat(s3.list(BUCKET + "/checkpoints"), hasItem(containsString("/shared/")));

      writer.send(ROWS.subList(500, 1_000), FEED::line);
      worker.kill();
      flink.startWorker(2);
      awaitRead("application", 1_000, master);

      writer.send(ROWS.subList(1_000, 1_500), FEED::line);
      master.kill();
      master = flink.startApplication(stream);
      awaitRead("application", 1_500, master);
      assertThat(master.stderr(), containsString("has recovered the stream's job"));

      writer.send(ROWS.subList(1_500, 2_000), FEED::line);
      String stopped =
          succeed(flink.client("stop", "-p", folder.toUri().toString(), flink.runningJob()).run());
      succeed(master.await());
      String savepoint = stopped.replaceFirst("(?s).*Path: (\\S+).*", "$1");

      // With no high availability, whatever starts the master again names the same savepoint.
      FlinkCluster next = new FlinkCluster(folder, daemons);
      next.set(state);
      // SeaweedFS answers for a folder as for a file, so a master that is given a checkpoint's path
      // looks for its files in the wrong place. These are kept within its metadata.
      next.set("execution.checkpointing.data-inline-threshold=1mb");
      next.set("execution.state-recovery.path=" + savepoint);
      next.startWorker(2);
      writer.send(ROWS.subList(2_000, 2_500), FEED::line);
      master = next.startApplication(stream);
      awaitRead("application", 2_500, master);
      assertThat(master.stderr(), containsString("Resuming run 1 from " + savepoint));
      master.kill();

      writer.send(ROWS.subList(2_500, ROWS.size()), FEED::line);
      master =
          next.startApplication(Stream.concat(stream.stream(), Stream.of("--stopAtEnd")).toList());
      assertThat(
          succeed(master.await()),
          containsString("Resuming run 1 from " + BUCKET + "/checkpoints"));
    }
    assertThat(assertIsWhole("application").manifests(), hasSize(1));
  }

  private List<String> stream(KafkaServer kafka, String output, String checkpoints)
      throws IOException {
    return List.of(
        "analyze",
        "--endpoint=" + s3.endpoint(),
        "--input=" + kafka.address("hits"),
        "--header=" + FEED.writeHeader(folder.resolve("header")),
        "--output=" + BUCKET + "/" + output,
        "--checkpointDir=" + checkpoints,
        "--flushInterval=5s",
        "--buckets=2");
  }

  private static void awaitRead(String output, int rows, Launcher.Running process)
      throws IOException, InterruptedException {
    Await.until(
        "the stream published " + rows + " rows", process, PATIENCE, () -> read(output) == rows);
  }

  private static int read(String output) throws IOException {
    try {
      byte[] manifest =
          s3.client()
              .getObjectAsBytes(get -> get.bucket("clusters").key(output + "/_runs/000001.json"))
              .asByteArray();
      return new ObjectMapper().readTree(manifest).at("/counts/read").asInt();
    } catch (NoSuchKeyException notYet) {
      return 0;
    }
  }

  private OutputFolder assertIsWhole(String output) throws IOException {
    OutputFolder streamed = download(output);
    assertThat(streamed, agreesWith(Oracle.of(ROWS)));
    assertThat(streamed.counts(), is(Oracle.of(ROWS).counts()));
    return streamed;
  }
}
