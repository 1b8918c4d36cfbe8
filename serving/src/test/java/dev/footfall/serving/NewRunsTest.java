package dev.footfall.serving;

import static dev.footfall.serving.Commands.exactly;
import static dev.footfall.serving.Commands.succeed;
import static dev.footfall.serving.Served.uniques;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.anyOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.sun.net.httpserver.HttpServer;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.serving.internal.files.FileStore;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.storage.internal.Storage;
import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server that stays up while its folders change. */
@Timeout(300)
class NewRunsTest {
  private static final String SITE = uniques("shop", "site");
  private static final String MUG = "/api/product?product=mug";

  @TempDir Path folder;

  @Test
  void sixtyFourClientsSeeOnlyWholeRuns() throws Exception {
    holdClients(Duration.ZERO);
  }

  @Test
  @Tag("slow")
  void aMinuteOfClientsAndRuns() throws Exception {
    holdClients(Duration.ofMinutes(1));
  }

  private void holdClients(Duration duration) throws Exception {
    Shop shop = new Shop(folder).analyze(0, 1).stock();
    Instant end = Instant.now().plus(duration);
    try (Served server = new Served(shop.input());
        Crowd crowd = new Crowd(server)) {
      int days = 1;
      for (; days < 3 || Instant.now().isBefore(end); days++) {
        crowd.awaitDays(days);
        shop.analyze(days, 1).stock();
        assertThat(server.ok(SITE), is(exactly(5 * days + 10)));
        assertThat(server.ok(MUG), containsString("\"views\":" + 6 * (days + 1) + ","));
      }
      crowd.awaitDays(days);
      System.out.printf("%,d answers over %d runs%n", crowd.answers(), days);
    }
  }

  @Test
  void theLaterDaysAreAnsweredThroughoutCompactionAndExpiry() throws Exception {
    Shop shop = new Shop(folder).analyze(0, 6, "--buckets=3");
    String later = uniques("shop", "site[2026-04-01..2026-04-04]");
    try (Served server = new Served(shop.input())) {
      for (List<String> command :
          List.of(List.of("compact"), List.of("expire", "--before=2026-04-01"))) {
        CompletableFuture<String> upkeep =
            CompletableFuture.supplyAsync(
                () ->
                    succeed(
                        Iterables.toArray(
                            Iterables.concat(command, List.of(shop.input())), Object.class)));
        do {
          assertThat(server.ok(later), is(exactly(25)));
          assertThat(server.ok(SITE), anyOf(is(exactly(35)), is(exactly(25))));
          assertThat(server.ok("/"), containsString("\"kept\":132,"));
        } while (!upkeep.isDone());
        assertThat(upkeep.get(), anyOf(startsWith("Merged"), startsWith("Deleted")));
      }
      assertThat(server.ok(SITE), is(exactly(25)));
    }
  }

  @Test
  void aRunThatWasKilledAfterItsCommitIsServedWholeAndLeftAlone() throws Exception {
    Shop shop = new Shop(folder).analyze(0, 2);
    Path before = folder.resolve("before");
    PathUtils.copyDirectory(shop.tables(), before);
    Path tables = shop.analyze(2, 1).tables();
    // Puts back every replaced file, and stages half of the new ones again.
    Files.delete(tables.resolve("_runs/000002.json"));
    JsonNode commit =
        Json.MAPPER.readTree(tables.resolve("_state/commits/000002.json").toFile()).get("commit");
    for (JsonNode deleted : commit.get("deletes")) {
      Files.copy(before.resolve(deleted.asText()), tables.resolve(deleted.asText()));
    }
    for (JsonNode move : commit.get("moves")) {
      if (move.get("to").asText().contains("date=2026-04")) {
        Storage.of("")
            .move(tables + "/" + move.get("to").asText(), tables + "/" + move.get("from").asText());
      }
    }

    try (Served server = new Served(shop.input())) {
      assertThat(server.ok(SITE), is(exactly(20)));
      assertThat(server.ok(MUG), containsString("\"views\":18,"));
      assertThat(server.ok("/"), containsString("\"kept\":66,"));
    }
    assertThat(
        succeed("paths", shop.input(), "--by=campaign", "--models=linear"),
        endsWith("linear,spring,3,75"));
    assertThat(Files.exists(tables.resolve("_runs/000002.json")), is(false));
  }

  @Test
  void anErasureAndANewCatalogueInAnotherFolderArePickedUp() throws Exception {
    Shop shop = new Shop(folder).analyze(0, 1);
    Path crawled = folder.resolve("crawled");
    Shop.writeCatalogue(crawled, Map.of("mug", Shop.entry("Mug", "1", true)));
    try (Served server = new Served(shop.input(), "--input=" + crawled, "--refresh=0")) {
      assertThat(server.ok(SITE), is(exactly(10)));
      assertThat(server.ok(MUG), containsString("\"price\":1,"));
      assertThat(
          server.body(404, "/api/recommendations?product=mug"), containsString("Run recommend"));

      succeed(
          "forget", shop.input(), "--visitors=" + Files.writeString(folder.resolve("ids"), "v3\n"));
      Shop.writeCatalogue(crawled, Map.of("mug", Shop.entry("Mug", "2", true)));
      succeed("recommend", shop.input(), "--output=" + crawled);

      assertThat(server.ok(SITE), is(exactly(9)));
      assertThat(
          server.ok(MUG), allOf(containsString("\"price\":2,"), containsString("\"views\":5,")));
      assertThat(
          server.ok("/api/recommendations?product=mug"), containsString("\"other_id\":\"tea\""));
    }
  }

  @Test
  void aCatalogueAloneHasNoTotals() throws Exception {
    Shop.writeCatalogue(folder, Map.of("mug", Shop.entry("Mug", "1", true)));
    try (Served server = new Served("--input=" + folder)) {
      assertThat(server.ok(MUG), containsString("\"in_stock\":true,\"views\":null,"));
      assertThat(server.body(404, SITE), containsString("no uniques table"));
    }
  }

  @Test
  void aFileThatGoesWhileItIsLookedAtCostsNoRequest() throws Exception {
    Shop.writeCatalogue(folder, Map.of("mug", Shop.entry("Mug", "1", true)));
    AtomicBoolean isFirst = new AtomicBoolean(true);
    try (Store store = new FileStore(List.of(folder.toString()), Duration.ofHours(1))) {
      Set<String> accounts =
          store.read(
              snapshot -> {
                if (isFirst.getAndSet(false)) {
                  throw new NoSuchFileException("products/_SUCCESS");
                }
                return snapshot.accounts(ServedTable.PRODUCTS);
              });

      assertThat(accounts, is(Set.of("shop")));
    }
  }

  @Test
  void whatCrawlAndRecommendWriteMeetsTheTotalsAndMakesAnAd() throws Exception {
    Shop shop = new Shop(folder).analyze(0, 2);
    HttpServer site = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    site.createContext(
        "/p/",
        exchange -> {
          String page =
              """
              <script type="application/ld+json">{"@type": "Product", "sku": "%s", "name": "Our %<s",
              "offers": {"price": "1.299,50", "priceCurrency": "EUR", "availability": "InStock"}}</script>"""
                  .formatted(exchange.getRequestURI().getPath().substring("/p/".length()));
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(page.getBytes(UTF_8));
          }
        });
    site.start();
    try (Served server = new Served(shop.input(), "--refresh=0")) {
      String pages = "--input=http://127.0.0.1:" + site.getAddress().getPort() + "/p/";
      succeed("crawl", pages + "mug", pages + "tea", "--output=" + shop.tables(), "--delay=0");
      succeed("recommend", shop.input(), "--output=" + shop.tables());

      assertThat(
          server.ok(MUG),
          containsString("\"price\":1299.5,\"currency\":\"EUR\",\"in_stock\":true,\"views\":12,"));
      assertThat(
          server.ok("/ad?product=mug"),
          allOf(containsString("Our tea"), containsString("1299.50 EUR")));
    } finally {
      site.stop(0);
    }
  }

  @Test
  void aDamagedFileIsAnErrorUntilItIsMended() throws Exception {
    Shop shop = new Shop(folder).analyze(0, 1);
    Path file = OutputFolder.of(shop.tables()).files("uniques").get(0);
    byte[] whole = Files.readAllBytes(file);
    try (Served server = new Served(shop.input(), "--refresh=0")) {
      Files.write(file, Arrays.copyOf(whole, 100));
      assertThat(
          server.body(500, SITE),
          allOf(containsString("damaged"), not(containsString(".parquet"))));
      server.ok(MUG);

      Files.write(file, whole);
      assertThat(server.ok(SITE), is(exactly(10)));
    }
  }

  @Test
  void aFolderOfAnotherCommandIsNotTakenForOneWithNoDays() throws IOException {
    ResultFolder.open(folder.toString(), "enrich")
        .commit(
            new Commit(
                List.of(),
                List.of(),
                Ledger.of(Map.of(ResultFolder.COMMAND, "enrich"), List.of(), List.of()),
                Json.MAPPER.createObjectNode()));

    assertThat(
        Commands.refusal("uniques", "--input=" + folder, "--query=site"),
        containsString("holds the runs of enrich"));
  }
}
