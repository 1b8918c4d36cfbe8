package dev.footfall.testing.internal.server;

import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.Uuid;

/**
 * A real Kafka broker on loopback, in a process of its own. It runs on the class path that Maven
 * writes when it builds this module. Needs the optional dependency {@code kafka-clients}.
 */
public final class KafkaServer implements AutoCloseable {
  /** The user of the secured listener. */
  public static final String USER = "footfall";

  /** The password of {@link #USER}, and of the key store. */
  public static final String PASSWORD = "footfall-test-password";

  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required";
  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=1
      log.dirs=%s
      listeners=PLAINTEXT://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d%s
      controller.listener.names=CONTROLLER
      listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
      controller.quorum.voters=1@127.0.0.1:%3$d
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      transaction.state.log.num.partitions=1
      broker.session.timeout.ms=3000
      broker.heartbeat.interval.ms=500
      log.cleaner.enable=false
      message.max.bytes=16777216
      """;
  private static final String SECURED_SETTINGS =
      """
      sasl.enabled.mechanisms=PLAIN
      listener.name.sasl_ssl.plain.sasl.jaas.config=%s user_%s="%s";
      ssl.keystore.type=PKCS12
      ssl.keystore.location=%s
      ssl.keystore.password=%3$s
      """;
  private static final String CLIENT_SETTINGS =
      """
      security.protocol=SASL_SSL
      sasl.mechanism=PLAIN
      sasl.jaas.config=%s username="%s" password="%s";
      ssl.truststore.type=PKCS12
      ssl.truststore.location=%s
      ssl.truststore.password=%s
      """;

  private final Path folder;
  private final List<Integer> ports = Ports.free(3);
  private final ServerProcess process = new ServerProcess();

  private KafkaServer(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder).toAbsolutePath();
  }

  /** Starts a broker that keeps its data in the folder. That takes some seconds, so share one. */
  public static KafkaServer start(Path folder) throws IOException, InterruptedException {
    return new KafkaServer(folder).launch("", "");
  }

  /** As {@link #start}, with a second listener that asks for TLS and a password. */
  public static KafkaServer startSecured(Path folder) throws IOException, InterruptedException {
    KafkaServer server = new KafkaServer(folder);
    succeed(
        tool("keytool")
            .run(
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=ip:127.0.0.1",
                "-storetype",
                "PKCS12",
                "-keystore",
                server.keys(),
                "-storepass",
                PASSWORD));
    return server.launch(
        ",SASL_SSL://127.0.0.1:" + server.ports.get(2),
        SECURED_SETTINGS.formatted(LOGIN, USER, PASSWORD, server.keys()));
  }

  private KafkaServer launch(String moreListeners, String moreSettings)
      throws IOException, InterruptedException {
    Files.writeString(
        Path.of(settings()),
        SETTINGS.formatted(folder.resolve("data"), ports.get(0), ports.get(1), moreListeners)
            + moreSettings);
    succeed(
        java()
            .run(
                "kafka.tools.StorageTool",
                "format",
                "-t",
                Uuid.randomUuid().toString(),
                "-c",
                settings()));
    try {
      restart();
    } catch (IOException | InterruptedException e) {
      close();
      throw e;
    }
    return this;
  }

  /** The plain listener, as {@code host:port}. */
  public String servers() {
    return "127.0.0.1:" + ports.get(0);
  }

  /** A topic's {@code kafka://} address. */
  public String address(String topic) {
    return "kafka://" + servers() + "/" + topic;
  }

  /** A topic's address on the secured listener. */
  public String securedAddress(String topic) {
    return "kafka://127.0.0.1:" + ports.get(2) + "/" + topic;
  }

  /** Writes a {@code --kafkaConfig} for the secured listener, and returns it. */
  public Path writeClientConfig(Path file, String password) throws IOException {
    return Files.writeString(
        file, CLIENT_SETTINGS.formatted(LOGIN, USER, password, keys(), PASSWORD));
  }

  /** The settings of a client of the plain listener. */
  public Map<String, Object> client() {
    return Map.of(
        "bootstrap.servers", servers(), "enable.metrics.push", false, "max.request.size", 16 << 20);
  }

  /** Creates a topic, unless it exists, and gives a writer to it. */
  public TopicWriter topic(String name, int partitions) {
    return TopicWriter.open(client(), name, partitions);
  }

  /** Gives a topic so many partitions, and a new writer, which knows of them all. */
  public TopicWriter grow(String name, int partitions) {
    ask(admin -> admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions))).all());
    // The broker hears of them a moment after the controller has answered.
    while (ask(admin -> admin.describeTopics(List.of(name)).topicNameValues().get(name))
            .partitions()
            .size()
        < partitions) {
      Thread.onSpinWait();
    }
    return topic(name, partitions);
  }

  /** Asks the broker something, and waits for the answer. */
  public <T> T ask(Function<Admin, Future<T>> question) {
    try (Admin admin = Admin.create(client())) {
      return TopicWriter.await(question.apply(admin));
    }
  }

  /** Stops the broker abruptly, as {@code kill -9} does. */
  public void kill() throws IOException {
    process.kill();
  }

  /** Starts the broker again, on the same ports and data, killing it first if it runs. */
  public void restart() throws IOException, InterruptedException {
    Launcher.Running running =
        process.restart(java().withArguments(List.of("kafka.Kafka", settings())));
    Await.until("Kafka was up", running, () -> running.stderr().contains("Kafka Server started"));
  }

  @Override
  public void close() throws IOException {
    process.close();
  }

  private String settings() {
    return folder.resolve("server.properties").toString();
  }

  private String keys() {
    return folder.resolve("keys.p12").toString();
  }

  private static Launcher java() throws IOException {
    String classPath = Files.readString(Checkout.root().resolve("testing/target/broker.classpath"));
    return tool("java")
        .withArguments(
            List.of(
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath.strip()));
  }

  private static Launcher tool(String name) {
    return Launcher.of(Path.of(System.getProperty("java.home"), "bin", name).toString());
  }

  private static void succeed(Launcher.Result result) throws IOException {
    if (result.status() != 0) {
      throw new IOException("Kafka could not be set up:\n" + result.stdout() + result.stderr());
    }
  }
}
