package dev.footfall.runners;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;

import dev.footfall.testing.Oracle;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.process.Ports;
import dev.footfall.testing.internal.server.TestServerLibraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Spark's own cluster of a master and two workers, and a YARN of one node. */
class SparkClusterIT extends ClusterSetup {
  private static final String JAR = jar("spark");
  private static final String YARN_SETTINGS =
      """
      resourcemanager.address=127.0.0.1:%d
      resourcemanager.scheduler.address=127.0.0.1:%d
      resourcemanager.resource-tracker.address=127.0.0.1:%d
      resourcemanager.admin.address=127.0.0.1:%d
      resourcemanager.webapp.address=127.0.0.1:%d
      resourcemanager.scheduler.class=org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler
      resourcemanager.am.max-attempts=1
      nodemanager.hostname=127.0.0.1
      nodemanager.localizer.address=127.0.0.1:%d
      nodemanager.webapp.address=127.0.0.1:%d
      nodemanager.local-dirs=%s/local
      nodemanager.log-dirs=%<s/logs
      nodemanager.vmem-check-enabled=false
      nodemanager.disk-health-checker.enable=false
      nodemanager.env-whitelist=JAVA_HOME,PATH,SPARK_LOCAL_IP,NO_GCE_CHECK,AWS_EC2_METADATA_DISABLED,AWS_REGION,AWS_ACCESS_KEY_ID,AWS_SECRET_ACCESS_KEY
      """;

  @Test
  void aStandaloneClusterRunsABatch() throws Exception {
    int port = Ports.free(1).get(0);
    String master = "spark://127.0.0.1:" + port;
    daemons.start(daemon("master.Master", "--port", "" + port), "ALIVE");
    List<Launcher.Running> workers = new ArrayList<>();
    for (String name : List.of("first", "second")) {
      workers.add(
          daemons.start(
              daemon(
                  "worker.Worker",
                  "--cores",
                  "1",
                  "--memory",
                  "2g",
                  "--work-dir",
                  folder.resolve(name).toString(),
                  master),
              "Successfully registered"));
    }

    succeed(
        submit("--master", master, "--conf", "spark.driver.host=127.0.0.1", JAR)
            .withArguments(batch("feed", "standalone"))
            .run("--filesToStage=" + JAR));

    assertThat(download("standalone"), agreesWith(Oracle.of(ROWS)));
    for (Launcher.Running worker : workers) {
      assertThat(worker.stderr(), containsString("Asked to launch executor"));
    }
  }

  @Test
  void yarnCountsARunWithOrWithoutNewFilesAsASuccessAndNamesARefusal() throws Exception {
    Launcher submit =
        submit(
                "--master",
                "yarn",
                "--deploy-mode",
                "cluster",
                "--num-executors",
                "1",
                "--conf",
                "spark.yarn.jars=local:" + home("SPARK_HOME") + "/jars/*",
                "--conf",
                "spark.yarn.stagingDir=" + folder.toUri(),
                "--conf",
                "spark.driver.extraJavaOptions=" + QuickStart.JVM_FLAG,
                "local:" + JAR)
            .withEnvironment("HADOOP_CONF_DIR", startYarn().toString());

    for (int times = 0; times < 2; times++) {
      assertThat(
          succeed(submit.withArguments(batch("feed", "yarn")).run()),
          containsString("final status: SUCCEEDED"));
    }
    String refused = submit.withArguments(batch("nothing", "yarn")).run().stderr();

    assertThat(download("yarn"), agreesWith(Oracle.of(ROWS)));
    assertThat(refused, containsString("final status: FAILED"));
    assertThat(refused, containsString("footfall: No file matches"));
  }

  /** Gives the folder of its settings. */
  private Path startYarn() throws IOException, InterruptedException {
    Path conf = Files.createDirectory(folder.resolve("conf"));
    List<Object> values = new ArrayList<>(Ports.free(7));
    values.add(folder);
    Files.writeString(
        conf.resolve("yarn-site.xml"),
        YARN_SETTINGS
            .formatted(values.toArray())
            .lines()
            .map(
                line ->
                    line.replaceFirst(
                        "(.*)=(.*)", "<property><name>yarn.$1</name><value>$2</value></property>"))
            .collect(Collectors.joining("\n", "<configuration>\n", "\n</configuration>\n")));
    Files.writeString(
        conf.resolve("log4j.properties"),
        """
        log4j.rootLogger=INFO,console
        log4j.appender.console=org.apache.log4j.ConsoleAppender
        log4j.appender.console.layout=org.apache.log4j.SimpleLayout
        """);
    String javaHome = System.getProperty("java.home");
    Launcher yarn =
        Launcher.of(
                javaHome + "/bin/java",
                QuickStart.JVM_FLAG,
                "-Xmx512m",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-cp",
                conf + ":" + TestServerLibraries.classPath("yarn"))
            .withEnvironment("JAVA_HOME", javaHome);
    String server = "org.apache.hadoop.yarn.server.";
    daemons.start(
        yarn.withArguments(List.of(server + "resourcemanager.ResourceManager")),
        "Transitioned to active state");
    daemons.start(
        yarn.withArguments(List.of(server + "nodemanager.NodeManager")),
        "Registered with ResourceManager");
    return conf;
  }

  private Launcher daemon(String name, String... arguments) {
    return spark(
            "spark-class",
            "org.apache.spark.deploy." + name,
            "--host",
            "127.0.0.1",
            "--webui-port",
            "0")
        .withArguments(List.of(arguments));
  }

  private Launcher submit(String... optionsAndJar) {
    return spark(
            "spark-submit",
            "--conf",
            "spark.driver.extraClassPath=" + JAR,
            "--conf",
            "spark.executor.extraClassPath=" + JAR,
            "--conf",
            "spark.ui.enabled=false",
            "--class",
            MAIN_CLASS)
        .withArguments(List.of(optionsAndJar));
  }

  private Launcher spark(String script, String... arguments) {
    return script("SPARK_HOME", script, arguments)
        .withEnvironment("SPARK_LOCAL_DIRS", folder.toString());
  }
}
