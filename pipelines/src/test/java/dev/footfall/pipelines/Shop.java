package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A web server on loopback that answers as it is told to, and notes what it was asked. */
final class Shop implements AutoCloseable {
  record Hit(String path, int status, long nanos) {}

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();
  private final List<Hit> hits = new CopyOnWriteArrayList<>();

  Shop() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            routes
                .getOrDefault(exchange.getRequestURI().toString(), other -> answer(other, 404, ""))
                .handle(exchange);
          }
        });
    server.start();
  }

  /** A page whose JSON-LD has a product in euros. */
  static String product(String sku, String price) {
    return """
        <html><script type="application/ld+json">{"@type": "Product", "sku": "%s", "name": "The %s",
        "offers": {"price": "%s", "priceCurrency": "EUR", "availability": "InStock"}}</script></html>"""
        .formatted(sku, sku, price);
  }

  /** A sitemap of URLs, each of which may have a space and its lastmod after it. */
  static String sitemap(String... entries) {
    return Stream.of(entries)
        .map(
            entry ->
                "<url><loc>"
                    + entry.replaceFirst(
                        "( (.*))?$", entry.contains(" ") ? "</loc><lastmod>$2</lastmod>" : "</loc>")
                    + "</url>")
        .collect(
            Collectors.joining(
                "", "<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">", "</urlset>"));
  }

  static String index(String... sitemaps) {
    return Stream.of(sitemaps)
        .map(url -> "<sitemap><loc>" + url + "</loc></sitemap>")
        .collect(Collectors.joining("", "<sitemapindex>", "</sitemapindex>"));
  }

  String host() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  String url(String path) {
    return "http://" + host() + path;
  }

  /** Has a handler answer a path, and gives the path's URL. */
  String on(String path, HttpHandler handler) {
    routes.put(path, handler);
    return url(path);
  }

  String serve(String path, String body) {
    return serve(path, body.getBytes(UTF_8));
  }

  /** Serves bytes with an ETag, which it honours. */
  String serve(String path, byte[] body) {
    String etag = "\"" + Arrays.hashCode(body) + "\"";
    return on(
        path,
        exchange -> {
          exchange.getResponseHeaders().set("ETag", etag);
          boolean same = etag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"));
          answer(exchange, same ? 304 : 200, same ? new byte[0] : body);
        });
  }

  String fail(String path, int status) {
    return on(path, exchange -> answer(exchange, status, ""));
  }

  String redirect(String path, String location) {
    return on(
        path,
        exchange -> {
          exchange.getResponseHeaders().set("Location", location);
          answer(exchange, 302, "");
        });
  }

  void answer(HttpExchange exchange, int status, String body) throws IOException {
    answer(exchange, status, body.getBytes(UTF_8));
  }

  void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    hits.add(new Hit(exchange.getRequestURI().toString(), status, System.nanoTime()));
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  List<Hit> hits() {
    return hits;
  }

  /** Each request since the last call, as its path and the status that it got. */
  List<String> takeLog() {
    List<String> log = hits.stream().map(hit -> hit.path() + " " + hit.status()).toList();
    hits.clear();
    return log;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
