package dev.footfall.runners;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;

/** Input, output and state on a real S3 server, and the faults there. */
class S3IT extends FaultScenarios {
  private static final String BUCKET = "footfall";
  private static final String PREFIX = "data/shop/*";

  @AutoClose private static S3Server server;

  private final String home = "s3://" + BUCKET + "/" + UUID.randomUUID();

  @BeforeAll
  static void startServer(@TempDir Path data) throws IOException, InterruptedException {
    assumeTrue(S3Server.isInstalled(), "SeaweedFS is not installed; .ci/run shows how");
    server = S3Server.start(data, List.of(PREFIX));
    server.createBucket(BUCKET);
  }

  @Override
  String output() {
    return home + "/our tables+";
  }

  @Override
  OutputFolder tables() throws IOException {
    return download(output());
  }

  private static String keyOf(String url) {
    return url.substring(("s3://" + BUCKET + "/").length());
  }

  private OutputFolder download(String url) throws IOException {
    return OutputFolder.of(server.download(url, Files.createTempDirectory(folder, "copy")));
  }

  @Override
  List<String> storageFlags() {
    return List.of("--endpoint=" + server.endpoint());
  }

  @Override
  String storageClass() {
    return "dev.footfall.storage.internal.S3Storage";
  }

  /** Too long on S3 for every build; DiskIT always runs it. */
  @Override
  @Test
  @Tag("slow")
  void aRunThatIsKilledAgainAndAgainEndsWithTheUndisturbedTables() throws Exception {
    super.aRunThatIsKilledAgainAndAgainEndsWithTheUndisturbedTables();
  }

  @Test
  void aLakesFoldersAreColumnsAndItsFilesMayGrow() throws Exception {
    String cut = "visitor_id,event_time,order_id,revenue\nann,1772366400,1,12";
    String lake = home + "/lake";
    put(lake + "/account=a%2Fb/0.csv", cut);
    put(lake + "/account=c/0.csv", cut);
    succeed(analyze(lake));
    put(lake + "/account=c/0.csv", cut + "50\n");
    succeed(analyze(lake));
    assertThat(
        tables()
            .value(
                "SELECT string_agg(account || ' ' || revenue::INT, ', ' ORDER BY account) FROM events"),
        is("a/b 12, c 1250"));

    put(lake + "/_delta_log/00000000000000000000.json", "{}");
    assertThat(
        LoadedJar.run(analyze(lake + "/account=c")).stderr(), containsString("is a Delta table"));
  }

  private static void put(String url, String text) {
    server
        .client()
        .putObject(put -> put.bucket(BUCKET).key(keyOf(url)), RequestBody.fromString(text));
  }

  @Test
  void everyRunnerAndCommandWorksOnABucketThatGathersDeliveries() throws Exception {
    String feed = server.upload(deliver(0, 2), home + "/feed");
    // The listing's first page ends among these, between the first days and the rest.
    String markers = keyOf(feed) + "/_seen/";
    IntStream.range(0, 1_001)
        .parallel()
        .forEach(
            i ->
                server
                    .client()
                    .putObject(put -> put.bucket(BUCKET).key(markers + i), RequestBody.empty()));
    List<String> runners = List.of("flink", "spark");
    succeed(analyze(feed));
    for (int day = 2; day < 4; day++) {
      server.upload(deliver(day, day + 1), feed + "/later");
      Launcher.Result run =
          process(analyze(feed)).run("--runner=" + runners.get(day - 2), "--buckets=" + day);
      assertThat(outputOf(run), startsWith("Skipped " + day + " files"));
      assertThat(run.stderr(), not(containsString("Log4j")));
    }
    assertThat(tables(), agreesWith(oracleOfDays(4)));

    succeed(
        command(
            "extract", "--input=" + feed, "--output=" + home + "/x/hits", "--select=visitor_id"));
    assertThat(
        download(home + "/x").value("SELECT count(DISTINCT visitor_id) FROM hits"),
        is(tables().value("SELECT count(DISTINCT visitor_id) FROM events")));
    succeed(command("visitors", "--input=" + output(), "--output=" + output()));

    Path ids = Files.createDirectory(folder.resolve("ids"));
    Oracle others = Oracle.of(writeIds(ids.resolve("ids.txt"), rowsOfDays(4)));
    server.upload(ids, home);
    List<String> forget =
        command("forget", "--input=" + output(), "--visitors=" + home + "/ids.txt");
    killAt(forget, "move", 20);
    succeed(forget);
    OutputFolder erased = tables();
    assertThat(erased, agreesWith(others));
    assertThat(
        erased.query("SELECT visitor_id FROM visitors ORDER BY 1"),
        is(erased.query("SELECT DISTINCT visitor_id FROM sessions ORDER BY 1")));

    succeed(
        command(
            "analyze",
            "--output=" + output(),
            "--rebuild",
            "--lookback=1d",
            "--s3StorageClass=STANDARD_IA"));
    assertThat(tables(), agreesWith(others.withLookback(Duration.ofDays(1))));
    String key = keyOf(output()) + "/daily/" + server.list(output() + "/daily").get(0);
    assertThat(
        server.client().headObject(head -> head.bucket(BUCKET).key(key)).storageClassAsString(),
        is("STANDARD_IA"));
  }

  @Test
  @Tag("slow")
  void aRunFailsClearlyIfTheServerGoesAwayAndReadsOnIfItComesBack() throws Exception {
    // Too large for the sockets' buffers, so that the download does break.
    Traffic traffic = TRAFFIC.withHits(8_000);
    Path wide = Files.createDirectory(folder.resolve("wide"));
    AdobeFeed.create().wide().writeHitsWithHeader(wide.resolve("hit_data.tsv"), traffic);
    String feed = server.upload(wide, home + "/feed");

    try (Paused writing = pause(analyze(deliver(0, 1)), "create", 3);
        Paused reading =
            Paused.at(
                process(analyze(feed)), "dev.footfall.storage.internal.S3Download", "read", 3)) {
      server.kill();
      Launcher.Result failed = writing.finish();
      assertThat(failed.stderr(), failed.status(), is(1));
      assertThat(failed.stderr(), containsString("S3 failed on " + output()));
      assertThat(failed.stderr(), not(containsString("\tat ")));

      server.restart();
      Launcher.Result resumed = reading.finish();
      assertThat(resumed.stderr(), resumed.status(), is(0));
    }
    assertThat(tables(), agreesWith(Oracle.of(traffic), "sessions", "daily"));
  }

  @Test
  void theManualsPolicyIsEnoughForItsPrefixesAndNoOthers() throws Exception {
    String feed = server.upload(deliver(0, 1), server.createBucket("data") + "/feed");
    String policy = policyOfTheManual();
    server.client().putBucketPolicy(put -> put.bucket("data").policy(policy));
    Launcher analyze =
        process(command("analyze", "--input=" + feed))
            .withEnvironment("AWS_ACCESS_KEY_ID", "data")
            .withEnvironment("AWS_SECRET_ACCESS_KEY", S3Server.secretOf(PREFIX));

    outputOf(analyze.run("--output=s3://data/shop"));
    Launcher.Result elsewhere = analyze.run("--output=s3://data/other");

    assertThat(download("s3://data/shop"), agreesWith(oracleOfDays(1)));
    assertThat(elsewhere.stderr(), elsewhere.status(), is(2));
    assertThat(elsewhere.stderr(), containsString("S3 refused access to s3://data/other"));
  }

  /**
   * As a bucket policy. Unlike Amazon, SeaweedFS checks a listing against its prefix as a resource,
   * and a bulk delete against the bucket.
   */
  private static String policyOfTheManual() throws IOException {
    return new ManualPage(Checkout.root().resolve("docs/deploy.md"))
        .blocks.stream()
            .filter(block -> block.getInfo().equals("json"))
            .findFirst()
            .orElseThrow()
            .getLiteral()
            .replace(
                "\"Effect\"", "\"Principal\": \"arn:aws:iam::000000000000:user/data\", \"Effect\"")
            .replace(":::data\"", ":::data/*\"")
            .replace(
                "\"arn:aws:s3:::data/shop/*\"",
                "[\"arn:aws:s3:::data/shop/*\", \"arn:aws:s3:::data\"]");
  }

  @Test
  @Tag("slow")
  void ssoAndPodIdentitySignInAndALapsedSessionIsNamed() throws Exception {
    // Only a signed-in command can learn that the folder is empty.
    String signedIn = "No file matches";
    try (SignInService service = new SignInService(folder)) {
      Launcher analyze = process(analyze(home + "/nothing"));

      assertThat(service.withPodIdentity(analyze).run().stderr(), containsString(signedIn));
      Launcher.Result lapsed = service.withSso(analyze).run();
      assertThat(lapsed.stderr(), lapsed.status(), is(2));
      assertThat(lapsed.stderr(), containsString("Profile: The SSO session"));
      service.logIn();
      assertThat(service.withSso(analyze).run().stderr(), containsString(signedIn));
    }
  }

  @Test
  void aWrongBucketOrKeyIsNamed() throws Exception {
    Launcher.Result noBucket = LoadedJar.run(analyze("s3://no-such-bucket/feed"));
    assertThat(noBucket.stderr(), noBucket.status(), is(2));
    assertThat(noBucket.stderr(), containsString("no-such-bucket"));

    Launcher.Result wrongKey =
        process(analyze(deliver(0, 1)))
            .withEnvironment("AWS_SECRET_ACCESS_KEY", "not-the-secret")
            .run();
    assertThat(wrongKey.stderr(), wrongKey.status(), is(2));
    assertThat(wrongKey.stderr(), containsString("Check the credentials"));
    assertThat(wrongKey.stderr(), not(containsString("not-the-secret")));
  }
}
