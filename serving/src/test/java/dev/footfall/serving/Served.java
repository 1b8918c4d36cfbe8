package dev.footfall.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.footfall.pipelines.Footfall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code serve} command on a thread of this JVM, and an HTTP client of it. */
final class Served implements AutoCloseable {
  private static final Pattern PORTS =
      Pattern.compile("http://[\\d.]+:(\\d+) and thrift://[\\d.]+:(\\d+)\\n");

  final int httpPort;
  final int thriftPort;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Thread thread;

  Served(String... flags) throws InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("serve", "--httpPort=0", "--thriftPort=0"));
    arguments.addAll(List.of(flags));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(said, true, UTF_8);
    thread = new Thread(() -> Footfall.run(arguments, out, out));
    thread.start();
    Matcher ports = PORTS.matcher("");
    while (!ports.reset(said.toString(UTF_8)).find()) {
      assertThat(said.toString(UTF_8), thread.isAlive());
      Thread.sleep(10);
    }
    httpPort = Integer.parseInt(ports.group(1));
    thriftPort = Integer.parseInt(ports.group(2));
  }

  static String uniques(String account, String query) {
    return "/api/uniques?account=" + account + "&query=" + URLEncoder.encode(query, UTF_8);
  }

  String url(String path) {
    return "http://127.0.0.1:" + httpPort + path;
  }

  HttpResponse<String> get(String path, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url(path)));
    return http.send(
        (headers.length == 0 ? request : request.headers(headers)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** The body of a reply that must have a status. */
  String body(int status, String path, String... headers) throws IOException, InterruptedException {
    HttpResponse<String> response = get(path, headers);
    assertThat(response.body(), response.statusCode(), is(status));
    return response.body();
  }

  String ok(String path) throws IOException, InterruptedException {
    return body(200, path);
  }

  @Override
  public void close() {
    thread.interrupt();
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
