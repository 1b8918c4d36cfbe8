package dev.footfall.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import com.sun.net.httpserver.HttpExchange;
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
import java.util.stream.Collectors;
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

  private static final List<String> FRAMES =
      List.of("width=300 height=250", "width=728 height=90", "width=160 height=600");

  /** Whether each shown card lies in the frame, with its picture and text inside it. */
  private static final String CARDS_FIT =
      """
      [...document.querySelectorAll('.product')].filter(card => card.offsetHeight > 0).map(card => {
        const within = (part, box) => part.height > 10 && part.top >= box.top - 1
          && part.left >= box.left - 1 && part.bottom <= box.bottom + 1 && part.right <= box.right + 1;
        const box = card.getBoundingClientRect();
        return within(box, {top: 0, left: 0, bottom: innerHeight, right: innerWidth})
          && [...card.querySelectorAll('img, span')].every(it => within(it.getBoundingClientRect(), box));
      })
      """;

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
    shop.createContext("/gone", exchange -> reply(exchange, 404, "Not found"));
    shop.createContext("/frames", exchange -> reply(exchange, 200, frames(exchange)));
    shop.start();
    String site = shopUrl("");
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
            "urn", wordy(site + "/urn.png"),
            "jug", wordy(site + "/gone/jug.png"),
            "cup", wordy(site + "/cup.png"),
            "tin", wordy(site + "/gone/tin.png"),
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
    Shop.writeNeighbours(
        folder,
        Map.of(
            "mug",
            List.of("tea", "pot", "spoon", "\"><b>", "quoted"),
            "jug",
            List.of("urn", "tin", "cup", "mug", "pot")));
    server = new Served("--input=" + folder);
  }

  private static Product wordy(String image) {
    String words = "Hand-thrown stoneware with a speckled glaze and a cork lid. ".repeat(4);
    return new Product(image, words, words, image, new BigDecimal("1234.5"), "GBP", true);
  }

  /** A publisher's page, with the ad of the request's query in each of the frames. */
  private static String frames(HttpExchange exchange) {
    String ad = server.url("/ad?" + exchange.getRequestURI().getRawQuery());
    return FRAMES.stream()
        .map(size -> "<iframe %s style='border: 0' src='%s'></iframe>".formatted(size, ad))
        .collect(Collectors.joining());
  }

  private static void reply(HttpExchange exchange, int status, String html) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "text/html");
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(html.getBytes(UTF_8));
    }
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
  void itFitsTheUsualFramesWhateverItsTextsAndPictures() throws Exception {
    browser.resize(1280, 800);
    browser.open(shopUrl("/frames?product=jug&top=20"));

    for (int frame = 0; frame < FRAMES.size(); frame++) {
      browser.enterFrame(frame);
      assertThat(each("img", "naturalWidth"), contains("0", "40", "0", "40", "40", "40"));
      assertThat(
          FRAMES.get(frame),
          browser.evaluate(CARDS_FIT.strip()).toString(),
          is("[true,true,true,true]"));
      assertThat(
          browser.evaluate("document.documentElement.scrollHeight - innerHeight").asInt(), is(0));
    }
  }

  @Test
  void aShopperSeesAnEmptyFrameForAnUnknownProduct() throws Exception {
    browser.open(shopUrl("/frames?product=spoon"));
    browser.enterFrame(0);

    assertThat(each("title", "text"), contains("There is no product spoon in the catalogue."));
    assertThat(each("body", "innerText.trim()"), contains(""));
  }

  private static String shopUrl(String path) {
    return "http://127.0.0.1:" + shop.getAddress().getPort() + path;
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
