package dev.footfall.testing.internal.server;

import dev.footfall.testing.internal.process.Ports;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The command line of a SeaweedFS that listens on free loopback ports and reports to nobody.
 *
 * @param sockets files that the server makes outside its folder, and leaves behind when killed
 */
public record SeaweedCommand(List<String> words, int s3Port, List<Path> sockets) {
  private static final String HOST = "127.0.0.1";
  private static final List<String> SERVICES = List.of("s3", "master", "volume", "filer");
  private static final String IDENTITIES =
      """
      {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
        "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}%s]}""";
  private static final String BUCKET_IDENTITY =
      """
      , {"name": "%1$s", "actions": ["Read:%3$s", "Write:%3$s", "List:%3$s"],
        "credentials": [{"accessKey": "%1$s", "secretKey": "%2$s"}]}""";

  public static Optional<Path> findProgram() {
    String named = System.getenv("FOOTFALL_WEED");
    if (named != null && !named.isEmpty()) {
      return Optional.of(Path.of(named));
    }
    Stream<Path> onPath =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, "weed"));
    Path cached = Path.of(System.getProperty("user.home"), ".cache/footfall/seaweedfs/bin/weed");
    return Stream.concat(onPath, Stream.of(cached)).filter(Files::isExecutable).findFirst();
  }

  /** Also writes the keys into the folder, where the server will keep its data. */
  public static SeaweedCommand prepare(
      Path program, Path folder, String key, String secret, Map<String, String> secretsByBucket)
      throws IOException {
    Path data = Files.createDirectories(folder.toAbsolutePath().resolve("data"));
    Path keys =
        Files.writeString(
            data.resolveSibling("s3.json"),
            IDENTITIES.formatted(
                key,
                secret,
                secretsByBucket.entrySet().stream()
                    .map(
                        bucket ->
                            BUCKET_IDENTITY.formatted(
                                bucket.getKey().replaceFirst("/.*", ""),
                                bucket.getValue(),
                                bucket.getKey()))
                    .collect(Collectors.joining())));
    List<String> words =
        new ArrayList<>(
            List.of(
                program.toString(),
                "-logtostderr",
                "server",
                "-ip=" + HOST,
                "-ip.bind=" + HOST,
                "-dir=" + data,
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=256",
                "-master.peers=none",
                "-master.electionTimeout=1s",
                "-volume.max=512",
                "-s3",
                "-s3.config=" + keys,
                "-s3.port.iceberg=0"));
    List<Integer> ports = Ports.free(2 * SERVICES.size());
    List<Path> sockets = new ArrayList<>();
    for (int i = 0; i < SERVICES.size(); i++) {
      String service = SERVICES.get(i);
      int http = ports.get(2 * i);
      int grpc = ports.get(2 * i + 1);
      words.add("-" + service + ".port=" + http);
      words.add("-" + service + ".port.grpc=" + grpc);
      sockets.add(Path.of("/tmp/seaweedfs-" + service + "-" + http + ".sock"));
      sockets.add(Path.of("/tmp/seaweedfs-" + service + "-grpc-" + grpc + ".sock"));
    }
    return new SeaweedCommand(List.copyOf(words), ports.get(0), List.copyOf(sockets));
  }

  public String endpoint() {
    return "http://" + HOST + ":" + s3Port;
  }
}
