package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The crawler's guards, bounds and pace. */
class CrawlMannersTest extends CrawlCase {
  @Test
  void callsNoHostThatWasNotNamed() throws IOException {
    String outside = other.serve("/p", Shop.product("outside", "1"));
    Path file = Files.writeString(in.resolve("page.html"), Shop.product("file", "1"));
    String entity =
        "<!DOCTYPE urlset [<!ENTITY e SYSTEM \""
            + outside
            + "\">]>"
            + Shop.sitemap(shop.url("/&e;"));
    String pages =
        Shop.sitemap(
            outside,
            "http://" + shop.host() + "@" + other.host() + "/p",
            shop.redirect("/away", outside),
            shop.redirect("/bare", "//" + other.host() + "/p"),
            shop.redirect("/file", file.toUri().toString()),
            shop.redirect("/moved", "/here"));
    shop.serve("/here", Shop.product("here", "1"));
    String index =
        Shop.index(
            shop.serve("/pages.xml", pages),
            other.url("/s.xml"),
            shop.serve("/entity.xml", entity));

    crawl(shop.serve("/index.xml", index)).summary();

    assertThat(other.takeLog(), empty());
    assertThat(products("product_id, url"), contains("here /here"));
    assertThat(
        rejects(),
        containsInAnyOrder(
            "other/p host_not_named",
            "other/s.xml host_not_named",
            "/away host_not_named",
            "/bare host_not_named",
            "/file bad_url",
            "/entity.xml bad_sitemap",
            "http://***@" + other.host() + "/p bad_url"));
  }

  @Test
  void aRobotsFileThatFailsOrLeadsAwayForbidsAll() throws IOException {
    shop.redirect("/robots.txt", other.fail("/robots.txt", 500));
    crawl(list(shop.serve("/p", Shop.product("p", "1")))).summary();
    assertThat(rejects(), contains("/p host_not_named"));
    assertThat(other.takeLog(), empty());

    crawl(list(other.serve("/p", Shop.product("p", "1")))).summary();
    assertThat(rejects(), contains("other/p robots"));
    assertThat(other.takeLog(), contains("/robots.txt 500"));
  }

  @Test
  void boundsRedirectsSizesAndTime() throws IOException {
    String endless =
        shop.on(
            "/endless",
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write(new byte[1 << 16]);
              }
            });
    Path urls =
        list(
            endless,
            shop.redirect("/loop", "/loop"),
            shop.serve("/bomb", gzip(new byte[11 << 20])),
            shop.serve("/sitemap.xml.gz", gzip(new byte[51 << 20])),
            shop.on("/cut", exchange -> exchange.sendResponseHeaders(200, 100)),
            shop.serve("/sound", Shop.product("sound", "1")));
    crawl(urls).summary();
    assertThat(products("product_id"), contains("sound"));
    assertThat(
        rejects(),
        contains(
            "/bomb too_large",
            "/cut unreachable",
            "/endless too_large",
            "/loop redirects",
            "/sitemap.xml.gz too_large"));

    String trickle =
        shop.on(
            "/trickle",
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
              }
            });
    crawl(list(trickle), "--timeout=500ms").summary();
    assertThat(rejects(), contains("/trickle timeout"));
    crawl(list(trickle), "--timeLimit=0").summary();
    assertThat(rejects(), contains("/trickle deferred"));
  }

  @Test
  void waitsAsRetryAfterSaysOrLeavesTheHostAlone() throws IOException {
    AtomicInteger asked = new AtomicInteger();
    shop.on(
        "/a",
        exchange -> {
          exchange.getResponseHeaders().set("Retry-After", "2");
          shop.answer(exchange, asked.getAndIncrement() == 0 ? 429 : 200, Shop.product("a", "1"));
        });
    other.on(
        "/a",
        exchange -> {
          exchange.getResponseHeaders().set("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT");
          other.answer(exchange, 503, "");
        });
    crawl(list(shop.url("/a"), other.url("/a"), other.url("/b"))).summary();

    assertThat(
        shop.hits().get(2).nanos() - shop.hits().get(1).nanos(), greaterThan(1_990_000_000L));
    assertThat(other.takeLog(), contains("/robots.txt 404", "/a 503"));
    assertThat(products("product_id"), contains("a"));
    assertThat(rejects(), contains("other/a deferred", "other/b deferred"));
  }

  @Test
  void keepsEachHostsPaceAcrossWorkers() throws IOException {
    other.serve("/robots.txt", "User-agent: *\nCrawl-delay: 0.2");
    List<String> urls = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      urls.add(shop.redirect("/" + i, other.serve("/moved" + i, Shop.product("m" + i, "1"))));
      urls.add(other.redirect("/" + i, shop.serve("/moved" + i, Shop.product("n" + i, "1"))));
    }
    crawl(list(urls.toArray(String[]::new)), "--workers=1000", "--delay=100ms").summary();

    assertThat(products("product_id"), contains("m0", "m1", "n0", "n1"));
    assertThat(gaps(shop), everyItem(greaterThan(99_000_000L)));
    assertThat(gaps(other), everyItem(greaterThan(199_000_000L)));
  }

  @Test
  void asksHostsSideBySide() throws IOException {
    // Each host answers only once the other has been asked.
    CountDownLatch both = new CountDownLatch(2);
    for (Shop host : List.of(shop, other)) {
      host.on(
          "/p",
          exchange -> {
            both.countDown();
            boolean met = Uninterruptibles.awaitUninterruptibly(both, Duration.ofSeconds(20));
            host.answer(exchange, met ? 200 : 500, Shop.product(host.host(), "1"));
          });
    }
    crawl(list(shop.url("/p"), other.url("/p"))).summary();
    assertThat(products("count(*)"), contains("2"));
  }

  private static List<Long> gaps(Shop host) {
    List<Shop.Hit> hits = host.hits();
    return IntStream.range(1, hits.size())
        .mapToObj(i -> hits.get(i).nanos() - hits.get(i - 1).nanos())
        .toList();
  }
}
