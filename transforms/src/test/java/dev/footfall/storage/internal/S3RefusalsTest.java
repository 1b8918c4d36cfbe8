package dev.footfall.storage.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpServer;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Answers that Amazon documents, and that no local S3 server can be made to give. */
class S3RefusalsTest {
  private static final String PATH = "s3://data/shop/a";

  private final Storage storage = Storage.of(PATH);
  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;

  private record Answer(int status, String body) {}

  @BeforeEach
  void startServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        call -> {
          requests.add(
              String.join(
                  " ",
                  call.getRequestMethod(),
                  call.getRequestURI().toString(),
                  call.getRequestHeaders().getFirst("Authorization"),
                  new String(call.getRequestBody().readAllBytes(), UTF_8)));
          Answer answer = answers.remove();
          byte[] body = answer.body().getBytes(UTF_8);
          if (answer.status() == 301) {
            call.getResponseHeaders().set("x-amz-bucket-region", "eu-west-1");
          }
          call.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
          call.getResponseBody().write(body);
          call.close();
        });
    server.start();
    S3Clients.configure(
        PipelineOptionsFactory.fromArgs(
                "--awsRegion=us-east-1",
                "--endpoint=http://127.0.0.1:" + server.getAddress().getPort())
            .as(S3Options.class));
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  private void answer(int status, String body) {
    answers.add(new Answer(status, body));
  }

  private void refuse(int status, String code) {
    answer(status, "<Error><Code>" + code + "</Code></Error>");
  }

  @Test
  void aBucketInAnotherRegionIsFollowedThere() throws IOException {
    refuse(301, "PermanentRedirect");
    answer(200, "moved");

    assertThat(new String(storage.read(PATH), UTF_8), is("moved"));
    assertThat(
        requests, contains(containsString("/us-east-1/s3/"), containsString("/eu-west-1/s3/")));
  }

  @Test
  void aConditionalPutThatMeetsAnotherWriteIsTriedAgain() throws IOException {
    refuse(409, "ConditionalRequestConflict");
    answer(200, "");

    assertThat(storage.createIfAbsent(PATH, new byte[] {'x'}), is(true));
    assertThat(requests, contains(startsWith("PUT"), startsWith("PUT")));
  }

  @Test
  void aConditionalPutLosesIfTheOtherWriteEndsWell() throws IOException {
    refuse(409, "ConditionalRequestConflict");
    refuse(412, "PreconditionFailed");
    answer(200, "theirs");

    assertThat(storage.createIfAbsent(PATH, new byte[] {'x'}), is(false));
  }

  @Test
  void theKeysThatABulkDeleteFailsOnAreDeletedAgain() throws IOException {
    answer(
        200,
        "<DeleteResult><Error><Key>shop/b</Key><Code>InternalError</Code></Error></DeleteResult>");
    answer(200, "<DeleteResult/>");

    storage.delete(List.of(PATH, "s3://data/shop/b"));

    assertThat(requests, hasSize(2));
    assertThat(requests.get(1), allOf(containsString("shop/b"), not(containsString("shop/a"))));
  }

  @Test
  void aForbiddenObjectIsMissingOnlyIfTheListingLacksIt() {
    refuse(403, "AccessDenied");
    answer(200, "<ListBucketResult><Contents><Key>shop/ab</Key></Contents></ListBucketResult>");
    assertThrows(NoSuchFileException.class, () -> storage.read(PATH));

    refuse(403, "AccessDenied");
    answer(200, "<ListBucketResult><Contents><Key>shop/a</Key></Contents></ListBucketResult>");
    assertThrows(UnusableInputException.class, () -> storage.read(PATH));
  }
}
