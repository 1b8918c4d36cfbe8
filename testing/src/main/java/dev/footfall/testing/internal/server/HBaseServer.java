package dev.footfall.testing.internal.server;

import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.process.Ports;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/**
 * A real HBase on loopback, with its ZooKeeper, in a process of its own. It runs on the class path
 * of {@code testing/hbase/pom.xml}, which Maven fetches at the first start.
 */
public final class HBaseServer implements AutoCloseable {
  private static final String SETTINGS =
      """
      hbase.tmp.dir=%s
      hbase.zookeeper.property.clientPort=%d
      hbase.zookeeper.quorum=127.0.0.1
      hbase.unsafe.stream.capability.enforce=false
      hbase.master.ipc.address=127.0.0.1
      hbase.regionserver.ipc.address=127.0.0.1
      hbase.master.hostname=localhost
      hbase.unsafe.regionserver.hostname=localhost
      hbase.master.port=0
      hbase.regionserver.port=0
      hbase.master.info.port=-1
      hbase.regionserver.info.port=-1
      hbase.regionserver.msginterval=100
      hbase.master.wait.on.regionservers.mintostart=1
      hbase.master.wait.on.regionservers.maxtostart=1
      hbase.wal.provider=filesystem
      zookeeper.session.timeout.localHBaseCluster=120000
      """;
  private static final String LOGGING =
      """
      log4j.rootLogger=WARN,console
      log4j.logger.org.apache.hadoop.hbase.master.HMaster=INFO
      log4j.appender.console=org.apache.log4j.ConsoleAppender
      log4j.appender.console.target=System.err
      log4j.appender.console.layout=org.apache.log4j.SimpleLayout
      """;

  private final int port;
  private final Launcher.Running process;
  private final Thread killOnExit;

  private HBaseServer(int port, Launcher.Running process) {
    this.port = port;
    this.process = process;
    this.killOnExit = new Thread(process::kill);
    Runtime.getRuntime().addShutdownHook(killOnExit);
  }

  /** Starts a server that keeps its data in the folder. That takes some seconds, so share one. */
  public static HBaseServer start(Path folder) throws IOException, InterruptedException {
    String classPath = TestServerLibraries.classPath("hbase");
    Path conf = Files.createDirectories(folder.resolve("conf")).toAbsolutePath();
    int port = Ports.free(1).get(0);
    Files.writeString(conf.resolve("log4j.properties"), LOGGING);
    Files.writeString(
        conf.resolve("hbase-site.xml"),
        SETTINGS
            .formatted(conf.resolveSibling("data"), port)
            .lines()
            .map(
                line ->
                    line.replaceFirst(
                        "(.*?)=(.*)", "<property><name>$1</name><value>$2</value></property>"))
            .collect(Collectors.joining("\n", "<configuration>\n", "\n</configuration>\n")));
    Launcher.Running process =
        Launcher.of(Path.of(System.getProperty("java.home"), "bin", "java").toString())
            .start(
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-cp",
                conf + File.pathSeparator + classPath,
                "org.apache.hadoop.hbase.master.HMaster",
                "start");
    HBaseServer server = new HBaseServer(port, process);
    try {
      Await.until(
          "HBase was up",
          process,
          () -> process.stderr().contains("Master has completed initialization"));
    } catch (IOException | InterruptedException e) {
      server.close();
      throw e;
    }
    return server;
  }

  /** Its ZooKeeper, as {@code host:port}. */
  public String quorum() {
    return "127.0.0.1:" + port;
  }

  /** A table's {@code hbase://} address. */
  public String address(String table) {
    return "hbase://" + quorum() + "/" + table;
  }

  /** Stops the server abruptly, as {@code kill -9} does. An orderly stop takes half a minute. */
  public void kill() {
    process.kill();
  }

  @Override
  public void close() throws IOException {
    Runtime.getRuntime().removeShutdownHook(killOnExit);
    process.close();
  }
}
