package dev.footfall.runners;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.process.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** The processes of a standalone Flink cluster on loopback, and its clients. */
final class FlinkCluster {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String JAR = ClusterSetup.jar("flink");

  private final Path folder;
  private final Daemons daemons;
  private final List<Integer> ports = Ports.free(3);
  private final List<String> settings = new ArrayList<>();

  FlinkCluster(Path folder, Daemons daemons) throws IOException {
    this.folder = Files.createTempDirectory(folder, "flink");
    this.daemons = daemons;
    set(
        "rest.port=" + ports.get(0),
        "jobmanager.rpc.port=" + ports.get(1),
        "jobmanager.memory.process.size=1500m",
        "taskmanager.memory.process.size=2g",
        // A worker of a session cluster keeps the classes of the jobs that it has run.
        "taskmanager.memory.jvm-metaspace.size=512m",
        "parallelism.default=2",
        "pekko.ask.timeout=2min",
        "taskmanager.registration.timeout=" + ClusterSetup.PATIENCE.toSeconds() + "s",
        "io.tmp.dirs=" + this.folder,
        "user.artifacts.base-dir=" + this.folder,
        "web.tmpdir=" + this.folder);
  }

  /** Adds settings for the processes that start later. */
  void set(String... more) {
    List.of(more).forEach(setting -> settings.addAll(List.of("-D", setting)));
  }

  String master() {
    return "127.0.0.1:" + ports.get(0);
  }

  /** Starts ZooKeeper, through which a new master recovers the jobs of one that died. */
  void startHighAvailability() throws IOException, InterruptedException {
    Path conf = folder.resolve("conf");
    PathUtils.copyDirectory(Path.of(ClusterSetup.home("FLINK_HOME"), "conf"), conf);
    Files.writeString(
        conf.resolve("zoo.cfg"),
        "clientPortAddress=127.0.0.1\nclientPort=%d\ndataDir=%s\nadmin.enableServer=false\ntickTime=1000\n"
            .formatted(ports.get(2), folder.resolve("zookeeper")));
    daemons.start(
        script("zookeeper.sh", "start-foreground", "1")
            .withEnvironment("FLINK_CONF_DIR", conf.toString()),
        "binding to port");
    set(
        "high-availability.type=zookeeper",
        "high-availability.zookeeper.quorum=127.0.0.1:" + ports.get(2),
        "high-availability.storageDir=" + folder.resolve("recovery").toUri());
  }

  void startSession() throws IOException, InterruptedException {
    daemons.start(
        script("jobmanager.sh", "start-foreground").withArguments(settings),
        "Starting the resource manager");
  }

  Launcher.Running startApplication(List<String> command) throws IOException, InterruptedException {
    return daemons.start(
        script("standalone-job.sh", "start-foreground")
            .withArguments(settings)
            .withArguments(
                List.of("--jars", "local://" + JAR, "--job-classname", ClusterSetup.MAIN_CLASS))
            .withArguments(command),
        "Rest endpoint listening");
  }

  /** It waits for a master, and goes on to the next if that one ends. */
  Launcher.Running startWorker(int slots) throws IOException, InterruptedException {
    return daemons.start(
        script("taskmanager.sh", "start-foreground", "-D", "taskmanager.numberOfTaskSlots=" + slots)
            .withArguments(settings),
        "Start job leader service");
  }

  /** {@code flink run}, to which a command is then added. */
  Launcher run(String... options) {
    return client("run", "-p", "2").withArguments(List.of(options)).withArguments(List.of(JAR));
  }

  Launcher client(String action, String... arguments) {
    return script("flink", action, "-m", master()).withArguments(List.of(arguments));
  }

  /** Uploads Footfall's jar through the REST API, and gives its id. */
  String upload() throws IOException, InterruptedException {
    String boundary = "footfall-jar-boundary";
    String answer =
        post(
                "/jars/upload",
                "multipart/form-data; boundary=" + boundary,
                BodyPublishers.concat(
                    BodyPublishers.ofString(
                        "--"
                            + boundary
                            + "\r\nContent-Disposition: form-data; name=\"jarfile\"; filename=\"footfall.jar\"\r\n\r\n"),
                    BodyPublishers.ofFile(Path.of(JAR)),
                    BodyPublishers.ofString("\r\n--" + boundary + "--\r\n")))
            .body();
    return Path.of(JSON.readTree(answer).required("filename").asText()).getFileName().toString();
  }

  HttpResponse<String> runUploaded(String jar, List<String> command)
      throws IOException, InterruptedException {
    return post(
        "/jars/" + jar + "/run",
        "application/json",
        BodyPublishers.ofString(JSON.writeValueAsString(Map.of("programArgsList", command))));
  }

  private HttpResponse<String> post(String path, String type, HttpRequest.BodyPublisher body)
      throws IOException, InterruptedException {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .build()
        .send(
            HttpRequest.newBuilder(URI.create("http://" + master() + path))
                .header("Content-Type", type)
                .POST(body)
                .build(),
            HttpResponse.BodyHandlers.ofString());
  }

  String runningJob() throws IOException {
    for (JsonNode job :
        JSON.readTree(URI.create("http://" + master() + "/jobs").toURL()).path("jobs")) {
      if (job.path("status").asText().equals("RUNNING")) {
        return job.path("id").asText();
      }
    }
    throw new IOException("No job is running");
  }

  private Launcher script(String name, String... arguments) {
    return ClusterSetup.script("FLINK_HOME", name, arguments)
        .withEnvironment("JVM_ARGS", QuickStart.JVM_FLAG)
        .withEnvironment("FLINK_LOG_DIR", folder.toString())
        .withEnvironment("FLINK_PID_DIR", folder.toString());
  }
}
