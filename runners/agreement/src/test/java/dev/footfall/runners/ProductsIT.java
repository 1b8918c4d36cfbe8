package dev.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.S3Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each runner's jar gives the same catalogue, recommendations, credit, funnel and cohorts. */
@Tag("slow")
class ProductsIT {
  private static final Path ROOT = Path.of(System.getProperty("footfall.root"));
  private static final String PAGE =
      """
      <script type="application/ld+json">{"@type": "Product", "name": "Hat", "sku": "%s",
      "offers": {"price": "1.299,00 €"}}</script>""";

  @TempDir Path folder;

  @Test
  void theRunnersAgree() throws IOException, InterruptedException {
    Path tables = folder.resolve("tables");
    Path events =
        TableFile.csv().write(folder.resolve("events.csv"), Traffic.table().withHits(5_000));
    run("direct", "analyze", "--input=" + events, "--output=" + tables);
    String account =
        "--account=" + OutputFolder.of(tables).value("SELECT mode(account) FROM conversions");
    HttpServer shop = startShop();
    try {
      Map<String, List<Object>> results = new HashMap<>();
      for (String runner : List.of("direct", "flink", "spark")) {
        OutputFolder out = OutputFolder.of(folder.resolve(runner));
        run(
            runner,
            "crawl",
            "--input=" + origin(shop),
            "--output=" + out,
            "--delay=0",
            "--workers=2");
        String marks =
            run(runner, "recommend", "--input=" + tables, "--output=" + out, "--holdout");
        results.put(
            runner,
            List.of(
                out.table("products"),
                out.table("recommendations"),
                marks.replace(out.toString(), ""),
                run(runner, "paths", "--input=" + tables, "--order=2", account),
                run(
                    runner,
                    "funnel",
                    "--input=" + tables,
                    "--steps=kind=product_view > kind=conversion"),
                run(runner, "retention", "--input=" + tables, "--period=day")));
        assertThat(out.value("SELECT count(*) FROM products WHERE price = 1299"), is(2L));
        assertThat(out.table("recommendations"), not(empty()));
        assertThat(runner, results.get(runner), is(results.get("direct")));
      }
    } finally {
      shop.stop(0);
    }
  }

  private static String run(String runner, String... arguments)
      throws IOException, InterruptedException {
    Path jar = Checkout.thinJar("runners/" + runner);
    Launcher.Result result = Launcher.jar(jar, QuickStart.JVM_FLAG).run(arguments);
    assertThat(result.stderr(), result.status(), is(0));
    return result.stdout();
  }

  private static String origin(HttpServer shop) {
    return "http://127.0.0.1:" + shop.getAddress().getPort();
  }

  private static HttpServer startShop() throws IOException {
    HttpServer shop =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    shop.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String body =
                switch (path) {
                  case "/robots.txt" -> "User-agent: *\nDisallow: /c";
                  case "/sitemap.xml" ->
                      "<urlset><url><loc>@/a</loc></url><url><loc>@/b</loc></url><url><loc>@/c</loc></url></urlset>"
                          .replace("@", origin(shop));
                  default -> PAGE.formatted(path);
                };
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
          }
        });
    shop.start();
    return shop;
  }

  @Test
  void crawlAndRecommendWorkInS3() throws IOException, InterruptedException {
    assumeTrue(S3Server.isInstalled(), "Skipped: SeaweedFS is not installed");
    HttpServer shop = startShop();
    try (S3Server s3 = S3Server.start(folder.resolve("s3"))) {
      String tables = s3.createBucket("shop") + "/tables";
      String output = "--output=" + tables;
      String endpoint = "--endpoint=" + s3.endpoint();
      run(
          "direct",
          "analyze",
          "--input=" + ROOT.resolve("samples/products/views.csv"),
          output,
          endpoint);
      Files.writeString(
          Files.createDirectory(folder.resolve("list")).resolve("urls.txt"), origin(shop) + "/a");
      String list = s3.upload(folder.resolve("list"), "s3://shop/list") + "/urls.txt";
      run("direct", "crawl", "--input=" + origin(shop), "--delay=0", output, endpoint);
      assertThat(
          run("direct", "crawl", "--input=" + list, "--delay=0", output, endpoint),
          containsString("1 kept though not listed"));
      run("direct", "recommend", "--input=" + tables, "--json", "--holdout", output, endpoint);

      OutputFolder out = OutputFolder.of(s3.download(tables, folder.resolve("tables")));
      assertThat(out.value("SELECT count(*) FROM products WHERE price = 1299"), is(2L));
      assertThat(
          out.value("SELECT other_id FROM recommendations WHERE product_id = 'mug' AND rank = 1"),
          is("tea"));
      assertThat(
          s3.list(tables),
          allOf(
              hasItem("recommendations-json/default/mug.json"),
              not(hasItem(containsString("staging")))));
    } finally {
      shop.stop(0);
    }
  }
}
