package dev.footfall.testing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.footfall.testing.internal.server.S3Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

class S3ServerIT {
  @AutoClose private static S3Server server;

  @BeforeAll
  static void start(@TempDir Path data) throws Exception {
    assumeTrue(S3Server.isInstalled(), "Skipped: SeaweedFS is not installed");
    server = S3Server.start(data);
  }

  @Test
  @Tag("slow")
  void aFolderSurvivesAKill(@TempDir Path temp) throws Exception {
    Path nested = Files.createDirectories(temp.resolve("in/date=2026-03-01"));
    Files.writeString(nested.resolve("a.txt"), "first");
    String url = server.upload(temp.resolve("in"), server.createBucket("feeds") + "/site");
    server.kill();
    assertThrows(SdkException.class, () -> server.list(url));
    server.restart();
    assertThat(server.list(url), contains("date=2026-03-01/a.txt"));
    Path copy = server.download(url, temp.resolve("out"));
    assertThat(Files.readString(copy.resolve("date=2026-03-01/a.txt")), is("first"));
  }

  @Test
  void oneOfManyRacingConditionalPutsWins() throws Exception {
    server.createBucket("commits");
    ExecutorService racers = Executors.newFixedThreadPool(4);
    try {
      List<Integer> statuses = new ArrayList<>();
      Callable<Integer> put = () -> putIfAbsent("commit-1");
      for (Future<Integer> status : racers.invokeAll(Collections.nCopies(4, put))) {
        statuses.add(status.get());
      }
      Collections.sort(statuses);
      assertThat(statuses, contains(200, 412, 412, 412));
    } finally {
      racers.shutdown();
    }
  }

  private static int putIfAbsent(String key) {
    PutObjectRequest request =
        PutObjectRequest.builder()
            .bucket("commits")
            .key(key)
            .overrideConfiguration(http -> http.putHeader("If-None-Match", "*"))
            .build();
    try {
      return server
          .client()
          .putObject(request, RequestBody.fromString("mine"))
          .sdkHttpResponse()
          .statusCode();
    } catch (S3Exception refused) {
      return refused.statusCode();
    }
  }
}
