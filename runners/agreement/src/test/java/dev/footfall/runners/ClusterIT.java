package dev.footfall.runners;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.Ports;
import dev.footfall.testing.internal.server.S3Server;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The commands of docs/deploy.md, on standalone clusters of a master and two workers that read and
 * write S3. Needs {@code -Pclusters}, {@code FLINK_HOME} and {@code SPARK_HOME}.
 */
@Tag("clusters")
class ClusterIT {
  private static final Path ROOT = Path.of(System.getProperty("footfall.root"));
  private static final List<Row> ROWS = Traffic.adobe().withHits(3_000).withDays(3).rows();
  private static final AdobeFeed FEED = AdobeFeed.create().withParts(2);

  @AutoClose private static S3Server s3;
  private static String bucket;
  private static String feed;

  @TempDir Path folder;
  private final List<Launcher.Running> daemons = new ArrayList<>();

  @BeforeAll
  static void startS3(@TempDir Path data) throws Exception {
    s3 = S3Server.start(Files.createDirectory(data.resolve("s3")));
    bucket = s3.createBucket("clusters");
    FEED.write(Files.createDirectory(data.resolve("feed")), ROWS);
    feed = s3.upload(data.resolve("feed"), bucket + "/feed");
  }

  @AfterEach
  void stopDaemons() throws IOException {
    for (Launcher.Running daemon : daemons) {
      daemon.close();
    }
  }

  @Test
  void flinkRunsABatch() throws Exception {
    succeed(
        submit(startFlink().master())
            .run("--input=" + feed, "--output=" + bucket + "/flink-batch", "--buckets=4"));

    assertThat(download("flink-batch"), agreesWith(Oracle.of(ROWS)));
  }

  private record FlinkCluster(String master, Launcher newWorker, Launcher.Running aWorker) {}

  private FlinkCluster startFlink() throws IOException, InterruptedException {
    List<Integer> ports = Ports.free(2);
    String master = "127.0.0.1:" + ports.get(0);
    List<String> settings =
        List.of(
            "-D", "rest.port=" + ports.get(0),
            "-D", "jobmanager.rpc.port=" + ports.get(1),
            "-D", "jobmanager.memory.process.size=1g",
            "-D", "taskmanager.memory.process.size=2g",
            "-D", "io.tmp.dirs=" + folder);
    Launcher worker = flink("taskmanager.sh", "start-foreground").withArguments(settings);
    start(
        flink("jobmanager.sh", "start-foreground").withArguments(settings),
        "Starting the resource manager");
    start(worker, "Successful registration");
    return new FlinkCluster(master, worker, start(worker, "Successful registration"));
  }

  private Launcher submit(String master) {
    return flink(
        "flink",
        "run",
        "-m",
        master,
        "-p",
        "2",
        jar("flink"),
        "analyze",
        "--endpoint=" + s3.endpoint());
  }

  @Test
  void flinkRunsAStreamThatOutlivesAWorker() throws Exception {
    FlinkCluster cluster = startFlink();
    String master = cluster.master();

    try (KafkaServer kafka = KafkaServer.start(folder.resolve("kafka"));
        TopicWriter writer = kafka.topic("hits", 4)) {
      String[] stream = {
        "--input=" + kafka.address("hits"),
        "--header=" + FEED.writeHeader(folder.resolve("header")),
        "--output=" + bucket + "/flink-stream",
        "--checkpointDir=" + folder.resolve("checkpoints"),
        "--flushInterval=5s",
        "--buckets=2"
      };
      Launcher remote =
          QuickStart.footfall()
              .withArguments(
                  List.of(
                      "analyze",
                      "--flinkMaster=" + master,
                      "--parallelism=2",
                      "--endpoint=" + s3.endpoint()));
      try (Launcher.Running client = remote.start(stream)) {
        writer.send(ROWS.subList(0, 1_000), FEED::line);
        Await.until("the stream published", client, () -> client.stderr().contains("read 1,000"));
        writer.send(ROWS.subList(1_000, 2_000), FEED::line);
        cluster.aWorker().kill();
        start(cluster.newWorker(), "Successful registration");
        writer.send(ROWS.subList(2_000, 2_500), FEED::line);
        Await.until("the stream recovered", client, () -> client.stderr().contains("read 2,500"));
        succeed(flink("flink", "cancel", "-m", master, runningJob(master)).run());
      }
      writer.send(ROWS.subList(2_500, ROWS.size()), FEED::line);
      Launcher.Result rest = submit(master).withArguments(List.of(stream)).run("--stopAtEnd");
      succeed(rest);
      assertThat(rest.stderr(), containsString("Resuming run 1"));
    }
    OutputFolder streamed = download("flink-stream");
    assertThat(streamed, agreesWith(Oracle.of(ROWS)));
    assertThat(streamed.counts(), is(Oracle.of(ROWS).counts()));
  }

  @Test
  void sparkRunsABatch() throws Exception {
    int port = Ports.free(1).get(0);
    String master = "spark://127.0.0.1:" + port;
    start(
        spark(
            "spark-class",
            "org.apache.spark.deploy.master.Master",
            "--host",
            "127.0.0.1",
            "--port",
            "" + port,
            "--webui-port",
            "0"),
        "ALIVE");
    for (String name : List.of("first", "second")) {
      start(
          spark(
              "spark-class",
              "org.apache.spark.deploy.worker.Worker",
              master,
              "--host",
              "127.0.0.1",
              "--webui-port",
              "0",
              "--cores",
              "1",
              "--memory",
              "2g",
              "--work-dir",
              folder.resolve(name).toString()),
          "Successfully registered");
    }

    succeed(
        spark(
                "spark-submit",
                "--master",
                master,
                "--driver-class-path",
                jar("spark"),
                "--conf",
                "spark.executor.extraClassPath=" + jar("spark"),
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.driver.host=127.0.0.1",
                "--class",
                "dev.footfall.pipelines.Footfall",
                jar("spark"))
            .run(
                "analyze",
                "--endpoint=" + s3.endpoint(),
                "--input=" + feed,
                "--output=" + bucket + "/spark-batch",
                "--filesToStage=" + jar("spark"),
                "--buckets=4"));

    assertThat(download("spark-batch"), agreesWith(Oracle.of(ROWS)));
    for (Launcher.Running worker : daemons.subList(1, 3)) {
      assertThat(worker.stderr(), containsString("Asked to launch executor"));
    }
  }

  private Launcher flink(String script, String... arguments) {
    return script("FLINK_HOME", script, arguments)
        .withEnvironment("JVM_ARGS", QuickStart.JVM_FLAG)
        .withEnvironment("FLINK_LOG_DIR", folder.toString())
        .withEnvironment("FLINK_PID_DIR", folder.toString());
  }

  private Launcher spark(String script, String... arguments) {
    return script("SPARK_HOME", script, arguments)
        .withEnvironment("SPARK_LOCAL_DIRS", folder.toString());
  }

  private static Launcher script(String home, String name, String... arguments) {
    return Launcher.of(requireNonNull(System.getenv(home), "Set " + home) + "/bin/" + name)
        .withArguments(List.of(arguments))
        .withTimeout(Duration.ofMinutes(3));
  }

  private static String jar(String runner) {
    return ROOT.resolve("runners/" + runner + "/target/footfall-" + runner + ".jar").toString();
  }

  private Launcher.Running start(Launcher command, String ready)
      throws IOException, InterruptedException {
    Launcher.Running daemon = command.start();
    daemons.add(daemon);
    Await.until(
        command + " was up", daemon, () -> (daemon.stdout() + daemon.stderr()).contains(ready));
    return daemon;
  }

  private static String runningJob(String master) throws IOException {
    for (JsonNode job :
        new ObjectMapper()
            .readTree(URI.create("http://" + master + "/jobs").toURL())
            .path("jobs")) {
      if (job.path("status").asText().equals("RUNNING")) {
        return job.path("id").asText();
      }
    }
    throw new IOException("No job is running");
  }

  private static void succeed(Launcher.Result result) {
    assertThat(result.stdout() + result.stderr(), result.status(), is(0));
  }

  private OutputFolder download(String name) throws IOException {
    return OutputFolder.of(s3.download(bucket + "/" + name, folder.resolve(name)));
  }
}
