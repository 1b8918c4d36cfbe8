package dev.footfall.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Whether a crawl of many slow hosts takes as long as the slowest, or as their sum. */
final class SlowHosts {
  private static final int HOSTS = 20;
  private static final int SLOWEST_MILLIS = 300;
  private static final String PAGE =
      """
      <script type="application/ld+json">
      {"@type": "Product", "name": "Hat", "offers": {"price": 5, "priceCurrency": "EUR"}}</script>""";

  private SlowHosts() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int pages = bench.flags().count("hits", 30);
    List<HttpServer> servers = new ArrayList<>();
    try {
      for (int host = 0; host < HOSTS; host++) {
        servers.add(start(SLOWEST_MILLIS - 5 * host));
      }
      MarkdownTable table =
          bench.table(
              pages + " pages on each host, which answers in 205 to 300 ms.",
              "runner",
              "the slowest alone, seconds",
              "all 20, seconds",
              "ratio");
      for (String runner : bench.flags().runners("direct")) {
        Launcher crawl = Launcher.footfall().withArguments(List.of("crawl", "--runner=" + runner));
        Bench.seconds(crawl, "--help");
        double alone = crawl(bench, crawl, servers.subList(0, 1), pages);
        double all = crawl(bench, crawl, servers, pages);
        table.row(runner, alone, all, all / alone);
      }
    } finally {
      servers.forEach(server -> server.stop(0));
    }
  }

  private static double crawl(Bench bench, Launcher crawl, List<HttpServer> servers, int pages)
      throws IOException, InterruptedException {
    List<String> urls =
        servers.stream()
            .flatMap(
                server ->
                    IntStream.range(0, pages)
                        .mapToObj(
                            page ->
                                "http://127.0.0.1:" + server.getAddress().getPort() + "/" + page))
            .toList();
    Path output = bench.scratch("crawled");
    double seconds =
        Bench.fromEmpty(1, crawl, Files.write(bench.scratch("urls.txt"), urls), output);
    if (OutputFolder.of(output).table("products").size() != urls.size()) {
      throw new BenchmarkFailure("Some page gave no product");
    }
    return seconds;
  }

  private static HttpServer start(int millis) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Thread.sleep(millis);
            byte[] body = PAGE.getBytes(UTF_8);
            exchange.sendResponseHeaders(
                exchange.getRequestURI().getPath().equals("/robots.txt") ? 404 : 200, body.length);
            exchange.getResponseBody().write(body);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
    return server;
  }
}
