package dev.footfall.serving;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.sun.net.httpserver.HttpServer;
import dev.footfall.serving.internal.store.Product;
import dev.footfall.testing.internal.process.Browser;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The ad in Chromium, with its pictures and links on a shop of this test's own. */
@Timeout(180)
class AdTest {
  private static final String MARKUP =
      "</span><script>document.title='run'</script><img src=x onerror=\"document.title='run'\">&amp;";
  private static final BlockingQueue<String> VISITS = new ArrayBlockingQueue<>(100);

  private static HttpServer shop;
  private static Served server;
  private static Browser browser;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    browser = Browser.start(folder.resolve("profile"));
    shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    shop.createContext(
        "/",
        exchange -> {
          try (exchange) {
            VISITS.add(
                exchange.getRequestURI()
                    + " from "
                    + exchange.getRequestHeaders().getFirst("Referer"));
            exchange.sendResponseHeaders(200, 0);
            ImageIO.write(
                new BufferedImage(40, 30, BufferedImage.TYPE_INT_RGB),
                "png",
                exchange.getResponseBody());
          }
        });
    shop.start();
    String site = "http://127.0.0.1:" + shop.getAddress().getPort();
    Shop.writeCatalogue(
        folder,
        Map.of(
            "mug",
                new Product(
                    site + "/mug?a=1&b=2",
                    "Café mug ☕",
                    "Holds tea",
                    site + "/mug.png",
                    new BigDecimal("12.5"),
                    "GBP",
                    true),
            "tea", Shop.entry("Tea", "4", false),
            "pot",
                new Product(
                    site + "/pot",
                    "Pot",
                    null,
                    site + "/pot.png",
                    new BigDecimal("1200"),
                    "JPY",
                    true),
            "\"><b>",
                new Product(
                    "javascript:document.title='run'",
                    MARKUP,
                    MARKUP,
                    "data:image/png,x",
                    BigDecimal.ONE,
                    "<i>",
                    true),
            "quoted",
                new Product(
                    site + "/\" onclick=\"x",
                    "Q",
                    null,
                    site + "/\" onerror=\"x",
                    null,
                    null,
                    true)));
    Shop.writeNeighbours(folder, "mug", List.of("tea", "pot", "spoon", "\"><b>", "quoted"));
    server = new Served("--input=" + folder);
  }

  @AfterAll
  static void stop() throws IOException {
    if (browser != null) {
      browser.close();
      server.close();
      shop.stop(0);
    }
  }

  private static List<String> each(String selector, String value) throws Exception {
    JsonNode values =
        browser.evaluate(
            "[...document.querySelectorAll('%s')].map(it => it.%s)".formatted(selector, value));
    return Lists.newArrayList(Iterables.transform(values, JsonNode::asText));
  }

  @Test
  void showsTheProductAndItsNeighboursThatAreInStock() throws Exception {
    browser.open(server.url("/ad?product=mug&top=1&cachebuster=17"));

    assertThat(each(".name", "innerText"), contains("Café mug ☕", "Pot"));
    assertThat(each(".price", "innerText"), contains("12.50 GBP", "1200 JPY"));
    assertThat(each("img", "naturalWidth"), contains("40", "40"));
    assertThat(
        "styles apply", each("main", "computedStyleMap().get('display').value"), contains("grid"));

    browser.click(".product");
    String visit = "";
    while (!visit.startsWith("/mug?")) {
      visit = VISITS.take();
    }
    assertThat(visit, is("/mug?a=1&b=2 from null"));
  }

  @Test
  void crawledTextStaysTextAndOnlyWebAddressesAreUsed() throws Exception {
    browser.open(server.url("/ad?product=mug"));

    assertThat(each(".product", "dataset.product"), contains("mug", "pot", "\"><b>", "quoted"));
    assertThat(each(".name", "textContent"), hasItem(MARKUP));
    assertThat(each("script, b, i, [onerror], [onclick]", "outerHTML"), is(empty()));
    assertThat(each("[href]", "protocol"), contains("http:", "http:", "http:"));
    assertThat(each("[src]", "src"), everyItem(startsWith("http://127.0.0.1:")));

    browser.open(server.url("/ad?product=%22%3E%3Cb%3E"));

    assertThat(each("title, .description", "textContent"), contains(MARKUP, MARKUP));
    assertThat(each("[href], [src], script", "outerHTML"), is(empty()));
  }
}
