package dev.footfall.runners;

import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/**
 * For the commands of docs/deploy.md on real clusters, with a feed in S3. {@code bin/test-clusters}
 * runs them.
 */
@Tag("clusters")
abstract class ClusterSetup {
  static final String MAIN_CLASS = "dev.footfall.pipelines.Footfall";
  static final List<Row> ROWS = Traffic.adobe().withHits(3_000).withDays(3).rows();
  static final AdobeFeed FEED = AdobeFeed.create().withParts(2);
  static final String BUCKET = "s3://clusters";

  /** For any one step. Half a dozen JVMs start slowly on a small or busy machine. */
  static final Duration PATIENCE = Duration.ofMinutes(10);

  @AutoClose static S3Server s3;

  @TempDir Path folder;
  @AutoClose final Daemons daemons = new Daemons();

  @BeforeAll
  static void startS3(@TempDir Path data) throws Exception {
    s3 = S3Server.start(Files.createDirectory(data.resolve("s3")));
    s3.createBucket("clusters");
    FEED.write(Files.createDirectory(data.resolve("feed")), ROWS);
    s3.upload(data.resolve("feed"), BUCKET + "/feed");
  }

  /** The command that analyzes a folder of the bucket into another. */
  static List<String> batch(String input, String output) {
    return List.of(
        "analyze",
        "--endpoint=" + s3.endpoint(),
        "--input=" + BUCKET + "/" + input,
        "--output=" + BUCKET + "/" + output,
        "--buckets=4");
  }

  OutputFolder download(String name) throws IOException {
    return OutputFolder.of(s3.download(BUCKET + "/" + name, folder.resolve(name)));
  }

  static String home(String variable) {
    return requireNonNull(
        System.getenv(variable), "Set " + variable + ", or use bin/test-clusters");
  }

  static Launcher script(String home, String name, String... arguments) {
    return Launcher.of(home(home) + "/bin/" + name)
        .withArguments(List.of(arguments))
        .withTimeout(PATIENCE);
  }

  static String jar(String runner) {
    return Checkout.root()
        .resolve("runners/%s/target/footfall-%<s.jar".formatted(runner))
        .toString();
  }

  /** Gives all that the process wrote. */
  static String succeed(Launcher.Result result) {
    String output = result.stdout() + result.stderr();
    assertThat(output, result.status(), is(0));
    return output;
  }
}
