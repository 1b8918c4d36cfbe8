package dev.footfall.testing.internal.server;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * A real S3 server, SeaweedFS, on loopback. The program is the one that {@code FOOTFALL_WEED}
 * names, else {@code weed} on the {@code PATH}, else {@code ~/.cache/footfall/seaweedfs/bin/weed}.
 * Needs the optional dependency {@code software.amazon.awssdk:s3}, which Beam's AWS module brings.
 */
public final class S3Server implements AutoCloseable {
  /** The access key that the server takes, and that {@link Launcher} gives to processes. */
  public static final String ACCESS_KEY = Launcher.ACCESS_KEY;

  /** The secret of {@link #ACCESS_KEY}. */
  public static final String SECRET_KEY = Launcher.SECRET_KEY;

  private static final String PROBE_BUCKET = "readiness";
  private static final Duration LONGEST_START = Duration.ofMinutes(2);

  private final SeaweedCommand command;
  private final S3Client client;
  private final ServerProcess process = new ServerProcess();

  private S3Server(SeaweedCommand command) {
    this.command = command;
    client =
        S3Client.builder()
            .endpointOverride(URI.create(command.endpoint()))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
            .build();
  }

  /** Whether there is a program to start. */
  public static boolean isInstalled() {
    return SeaweedCommand.findProgram().isPresent();
  }

  /**
   * Starts a server that keeps its data in the folder, and waits until it takes writes. That is
   * about 20 seconds, so share one among tests.
   */
  public static S3Server start(Path folder) throws IOException, InterruptedException {
    return start(folder, List.of());
  }

  /**
   * As {@link #start(Path)}, with keys that each open one bucket: its name, and {@link #secretOf}
   * that. A bucket may be followed by a pattern, to which its key is then limited.
   */
  public static S3Server start(Path folder, List<String> privateBuckets)
      throws IOException, InterruptedException {
    Path program =
        SeaweedCommand.findProgram()
            .orElseThrow(() -> new IOException("Install SeaweedFS, or name it in FOOTFALL_WEED"));
    S3Server server =
        new S3Server(
            SeaweedCommand.prepare(
                program,
                folder,
                ACCESS_KEY,
                SECRET_KEY,
                privateBuckets.stream()
                    .collect(Collectors.toMap(bucket -> bucket, S3Server::secretOf))));
    try {
      server.restart();
    } catch (IOException | InterruptedException e) {
      server.close();
      throw e;
    }
    return server;
  }

  /** The secret of the key that opens only one bucket. */
  public static String secretOf(String bucket) {
    return SECRET_KEY + "-of-" + bucket;
  }

  /** The value for {@code --endpoint}. */
  public String endpoint() {
    return command.endpoint();
  }

  /** A client for anything else. It is closed with the server. */
  public S3Client client() {
    return client;
  }

  /** Creates a bucket and returns {@code s3://name}. */
  public String createBucket(String name) {
    client.createBucket(request -> request.bucket(name));
    return "s3://" + name;
  }

  /**
   * Copies a folder's files, at any depth, to below {@code s3://bucket/prefix}, and returns that.
   */
  public String upload(Path folder, String url) throws IOException {
    Prefix to = Prefix.of(url);
    try (Stream<Path> entries = Files.walk(folder)) {
      for (Path file : entries.filter(Files::isRegularFile).toList()) {
        String key = to.key() + folder.relativize(file);
        client.putObject(request -> request.bucket(to.bucket()).key(key), file);
      }
    }
    return url;
  }

  /** The names of the objects below {@code s3://bucket/prefix}, relative to it and in order. */
  public List<String> list(String url) {
    Prefix under = Prefix.of(url);
    return client
        .listObjectsV2Paginator(request -> request.bucket(under.bucket()).prefix(under.key()))
        .contents()
        .stream()
        .map(S3Object::key)
        .filter(key -> !key.endsWith("/"))
        .map(key -> key.substring(under.key().length()))
        .sorted()
        .toList();
  }

  /** Copies the objects below {@code s3://bucket/prefix} to a new folder, and returns it. */
  public Path download(String url, Path folder) throws IOException {
    Prefix from = Prefix.of(url);
    Files.createDirectories(folder);
    for (String name : list(url)) {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      client.getObject(request -> request.bucket(from.bucket()).key(from.key() + name), file);
    }
    return folder;
  }

  /** Stops the server abruptly, as {@code kill -9} does. */
  public void kill() throws IOException {
    process.kill();
  }

  /** Starts the server again, on the same port and data, killing it first if it runs. */
  public void restart() throws IOException, InterruptedException {
    Launcher.Running running = process.restart(Launcher.of().withArguments(command.words()));
    Instant deadline = Instant.now().plus(LONGEST_START);
    while (true) {
      try {
        // A new server takes one write and then stalls for its warm-up, which the second sits out.
        probe();
        probe();
        return;
      } catch (SdkException e) {
        if (!running.isAlive() || Instant.now().isAfter(deadline)) {
          throw new IOException("SeaweedFS did not come up:\n" + running.stderr(), e);
        }
        Thread.sleep(100);
      }
    }
  }

  /** The port opens before the volumes do, so only an object read back shows that all is up. */
  private void probe() {
    if (client.listBuckets().buckets().stream().noneMatch(b -> b.name().equals(PROBE_BUCKET))) {
      createBucket(PROBE_BUCKET);
    }
    client.putObject(put -> put.bucket(PROBE_BUCKET).key("probe"), RequestBody.fromString("up"));
    client.getObjectAsBytes(get -> get.bucket(PROBE_BUCKET).key("probe"));
  }

  @Override
  public void close() throws IOException {
    client.close();
    process.close();
    for (Path socket : command.sockets()) {
      Files.deleteIfExists(socket);
    }
  }

  private record Prefix(String bucket, String key) {
    static Prefix of(String url) {
      if (!url.startsWith("s3://")) {
        throw new IllegalArgumentException("Expected s3://bucket/prefix, not " + url);
      }
      String[] parts = (url.endsWith("/") ? url : url + "/").substring(5).split("/", 2);
      return new Prefix(parts[0], parts[1]);
    }
  }
}
