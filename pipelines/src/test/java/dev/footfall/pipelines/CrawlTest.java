package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CrawlTest extends CrawlCase {
  @Test
  void readsThePublicPagesAsTheirReadmeSays() throws IOException {
    List<String> urls = new ArrayList<>();
    try (Stream<Path> files = Files.list(SharedData.find("product-pages"))) {
      for (Path page : files.filter(file -> file.toString().endsWith(".html")).toList()) {
        urls.add(shop.serve("/" + page.getFileName(), Files.readAllBytes(page)));
      }
    }
    crawl(shop.serve("/sitemap.xml", Shop.sitemap(urls.toArray(String[]::new)))).summary();

    assertThat(
        products("page_url, name, price, currency, in_stock"),
        contains(
            "/jsonld-aggregate-offer.html Dell UltraSharp 30\" LCD Monitor 1250 USD null",
            "/jsonld-item-list.html Brand 502 4399 RUB null",
            "/jsonld-offer.html Kenmore White 17\" Microwave 55 USD true",
            "/microdata-basic.html Executive Anvil 119.99 USD true",
            "/microdata-itemref.html Executive Anvil 119.99 USD true",
            "/microdata-no-price.html Panasonic White 60L Refrigerator null null null",
            "/shop-microdata.html Johnsons 4 Fleas Cats & Kittens Tablets 5.29 GBP true",
            "/shop-opengraph.html Better Off Dead [Exclusive Blu-ray Steelbook] 17.99 USD true"));
    assertThat(
        products("product_id, image"),
        hasItems(
            is("925872 /anvil_executive.jpg"),
            startsWith("fye.000000032429335302 https://www.fye.com/dw/")));
    assertThat(
        products("url, description"),
        hasItem(matchesPattern(".*/johnsons-4-fleas-cats-kittens (?!Monster Pet).*[Ff]lea.*")));
    assertThat(
        rejects(),
        contains("/jsonld-item-list.html no_id", "/microdata-itemref.html duplicate_id"));
    assertThat(products("DISTINCT typeof(price), account"), contains("DECIMAL(18,6) default"));
  }

  @Test
  void findsSitemapsByRobotsAndKeepsToItsRulesAndThePatterns() throws IOException {
    String pages =
        Shop.sitemap(
            shop.serve("/p/hat", Shop.product("hat", "1.299,00 €")) + "?utm_source=x",
            shop.url("/p/hat"),
            shop.serve("/p/secret/cap", Shop.product("cap", "1")),
            shop.serve("/p/hat/reviews", Shop.product("reviews", "1")),
            shop.serve("/blog/1", Shop.product("blog", "1")),
            "not-a-url");
    String index =
        Shop.index(
            shop.serve("/a.xml.gz", gzip(pages.getBytes(UTF_8))),
            shop.url("/index.xml"),
            shop.url("/lost.xml"));
    shop.serve(
        "/robots.txt",
        "User-agent: *\nDisallow: /\n\nUser-agent: footfall\nDisallow: /p/secret\nSitemap: "
            + shop.serve("/index.xml", index));

    crawl(shop.url("/"), "--include=/p/*", "--exclude=*/reviews", "--account=acme").summary();

    assertThat(
        products("account, product_id, url, price, currency"),
        contains("acme hat /p/hat 1299 EUR"));
    assertThat(
        shop.takeLog(),
        contains(
            "/robots.txt 200", "/index.xml 200", "/a.xml.gz 200", "/lost.xml 404", "/p/hat 200"));
    assertThat(
        rejects(), contains("/lost.xml http_status", "/p/secret/cap robots", "not-a-url bad_url"));
  }

  @Test
  void aLaterRunFetchesOnlyWhatChangedAndKeepsTheLastGoodEntry() throws IOException {
    Stream.of("dated", "same", "cheaper", "down", "empty", "garbled", "lost", "gone", "unlisted")
        .forEach(name -> shop.serve("/" + name, Shop.product(name, "10")));
    List<String> urls =
        new ArrayList<>(List.of(shop.url("/dated 2026-03-01"), shop.url("/cheaper 2026-03-01")));
    Stream.of("/same", "/down", "/empty", "/garbled", "/lost", "/gone", "/unlisted")
        .map(shop::url)
        .forEach(urls::add);
    String sitemap = shop.serve("/s.xml", Shop.sitemap(urls.toArray(String[]::new)));
    crawl(sitemap).summary();
    shop.takeLog();

    urls.remove(shop.url("/unlisted"));
    urls.set(1, shop.serve("/cheaper", Shop.product("cheaper", "8")) + " 2026-03-02");
    shop.serve("/s.xml", Shop.sitemap(urls.toArray(String[]::new)));
    shop.fail("/down", 500);
    shop.fail("/lost", 404);
    shop.fail("/gone", 410);
    shop.serve("/empty", "<html>Back soon</html>");
    shop.serve("/garbled", Shop.product("garbled", "1.299"));
    assertThat(crawl(sitemap).summary(), startsWith("Pages: 8 (3 read, 2 unchanged, 3 failed)"));

    assertThat(shop.takeLog(), allOf(hasItem("/same 304"), not(hasItem(startsWith("/dated")))));
    assertThat(
        products("product_id, price"),
        contains(
            "cheaper 8",
            "dated 10",
            "down 10",
            "empty 10",
            "garbled 10",
            "lost 10",
            "same 10",
            "unlisted 10"));
    assertThat(
        rejects(),
        contains(
            "/down http_status",
            "/empty no_product",
            "/garbled bad_price",
            "/gone http_status",
            "/lost http_status"));

    crawl(shop.fail("/broken.xml", 500), "--prune").summary();
    assertThat(products("count(*)"), contains("8"));
    crawl(sitemap, "--prune", "--refetch").summary();
    assertThat(shop.takeLog(), hasItems("/same 200", "/dated 200"));
    assertThat(
        products("product_id"), contains("cheaper", "dated", "down", "empty", "garbled", "same"));
  }

  @Test
  void takesPagesAccountsAndIdsFromEventsAndLeavesTheirFolderWorking() throws IOException {
    shop.serve("/hat", Shop.product("SKU-1", "10"));
    shop.serve("/cap", Shop.product("SKU-2", "5").replace("\"sku\"", "\"mpn\": \"m2\", \"sku\""));
    other.serve("/hat", Shop.product("fake", "0"));
    String events =
        """
        visitor_id,event_time,account,kind,page_url,product_id
        a,2026-03-01T10:00:00Z,acme,product_view,SHOP/hat?utm_source=mail,17
        b,2026-03-01T10:00:00Z,acme,product_view,SHOP/hat#top,17
        c,2026-03-01T10:00:00Z,acme,product_view,SHOP/hat,stray
        c,2026-03-01T10:01:00Z,acme,conversion,SHOP/thanks,m2
        c,2026-03-01T10:02:00Z,acme,page_view,SHOP/logout,
        d,2026-03-01T10:00:00Z,acme,product_view,OTHER/hat,17
        """
            .replace("SHOP", shop.url(""))
            .replace("OTHER", other.url(""));
    CommandResult.output("analyze", Files.writeString(in.resolve("1.csv"), events), out);

    assertThat(crawl(out).refusal(), containsString("--hosts"));
    crawl(out, "--hosts=" + shop.host()).summary();
    assertThat(shop.takeLog(), contains("/robots.txt 404", "/hat 200"));
    assertThat(other.takeLog(), empty());
    assertThat(rejects(), contains("other/hat host_not_named"));

    CommandResult.output(
        "analyze", Files.writeString(in.resolve("2.csv"), events.replace("03-01", "03-02")), out);
    crawl(list(shop.url("/cap"))).summary();
    assertThat(
        products("account, product_id, url, id_from"),
        contains("acme 17 /hat events", "acme m2 /cap events"));
  }

  @Test
  void selectorsFillWhatMarkupLacksAndAChangeOfThemReadsPagesAgain() throws IOException {
    String page =
        shop.serve(
            "/p", "<html><h1>Hat</h1><b data-id=7>$1,299.00</b><img src=h.png><p class=none>");
    assertThat(crawl(page).summary(), containsString("no_product"));
    Path selectors =
        Files.writeString(
            in.resolve("selectors.json"),
            """
            {"%s": {"product_id": "b@data-id", "name": "h1", "price": "b", "currency": "=USD", "image": "img",
            "sold_out": ".none"}}"""
                .formatted(shop.host()));
    crawl(page, "--selectors=" + selectors).summary();
    assertThat(
        products("product_id, name, price, currency, image, in_stock"),
        contains("7 Hat 1299 USD /h.png false"));

    Files.writeString(selectors, "{\"*\": {\"name\": \"h1[\"}}");
    assertThat(
        crawl(page, "--selectors=" + selectors).refusal(), containsString("is not a CSS selector"));
  }

  @Test
  void refusesInputThatLeadsNowhere() throws IOException {
    assertThat(crawl(in.resolve("absent.txt")).refusal(), containsString("There is nothing at"));
    assertThat(crawl(list("just words")).refusal(), containsString("neither a sitemap nor"));
    for (String table : List.of("Address,Title\n%s,Hat", "%s\tHat", "\"%s\",\"Hat\"")) {
      assertThat(
          crawl(list(table.formatted(shop.url("/a")))).refusal(),
          containsString("line 1 has several columns"));
    }
    assertThat(
        crawl(Files.writeString(in.resolve("old.txt"), shop.url("/é"), ISO_8859_1)).refusal(),
        containsString("line 1 is not UTF-8"));
    assertThat(crawl(shop.url("/absent.xml")).refusal(), containsString("answered 404"));
    String locked = "://ann:secret@" + shop.host() + "/s.xml";
    for (String input :
        List.of("http" + locked, "ftp" + locked, shop.redirect("/r.xml", "http" + locked))) {
      assertThat(crawl(input).refusal(), not(containsString("secret")));
    }
    assertThat(
        crawl(shop.url("/s.xml"), "--hosts=a/b").refusal(),
        containsString("--hosts=a/b is not a host"));
    assertThat(OutputFolder.of(out).tables(), empty());
  }

  @Test
  void aPageUnderSeveralQueriesIsOneProductUnlessItsOfferDiffers() throws IOException {
    crawl(
            list(
                shop.serve("/hat?ref=menu", Shop.product("hat", "10")),
                shop.serve("/hat", Shop.product("hat", "10")),
                shop.serve("/hat?size=xl", Shop.product("hat", "12"))))
        .summary();

    assertThat(
        products("product_id, url, price"),
        containsInAnyOrder("hat /hat 10", "/hat?size=xl /hat?size=xl 12"));
    assertThat(rejects(), contains("/hat?size=xl duplicate_id"));
  }

  @Test
  void listedProductsThatShareAnAddressEachGetARow() throws IOException {
    String entry =
        "{'@type':'ListItem','item':{'@type':'Product','name':'%s','sku':'%<s','url':'/range#%<s'}}";
    String page =
        "<script type='application/ld+json'>{'@type':'ItemList','itemListElement':[%s,%s]}</script>"
            .formatted(entry.formatted("hat"), entry.formatted("cap"));
    crawl(list(shop.serve("/all", page.replace('\'', '"')))).summary();

    assertThat(products("product_id"), containsInAnyOrder("hat", "cap"));
  }

  @Test
  void readsAListAsASpreadsheetSavesItAndRefusesADamagedState() throws IOException {
    Path urls =
        list(
            "\uFEFFURL\r",
            "\r",
            "\"" + shop.serve("/a", Shop.product("a", "1")) + "\",\r",
            "# later");
    crawl(urls).summary();
    assertThat(products("product_id"), contains("a"));
    assertThat(rejects(), empty());

    Path state = out.resolve("products/_state/products-00000.jsonl");
    Files.writeString(state, Files.readString(state).substring(0, 40));
    assertThat(crawl(urls).refusal(), containsString("is damaged"));
    Files.writeString(state, "{\"version\":2}\n");
    assertThat(crawl(urls).refusal(), containsString("Upgrade Footfall"));
  }

  @Test
  void theMemoryOfVersion1SparesPagesAndGivesTheirRows() throws IOException {
    Path fixture =
        Path.of(System.getProperty("footfall.root"), "pipelines/src/test/resources/crawl/v1.jsonl");
    Files.writeString(
        Files.createDirectories(out.resolve("products/_state")).resolve("products-00000.jsonl"),
        Files.readString(fixture).replace("shop.example", shop.host()));
    String cap =
        shop.on(
            "/cap",
            asked ->
                shop.answer(
                    asked,
                    "\"v1\"".equals(asked.getRequestHeaders().getFirst("If-None-Match"))
                        ? 304
                        : 500,
                    ""));
    String sitemap = shop.serve("/s.xml", Shop.sitemap(cap, shop.url("/hat 2026-03-01")));
    assertThat(crawl(sitemap).summary(), containsString("0 read, 2 unchanged, 0 failed"));
    assertThat(
        products("account, product_id, name, description, image, price, currency, in_stock"),
        contains(
            "acme cap The cap Warm /i.png 12.5 EUR true",
            "acme hat The hat Warm /i.png 12.5 EUR true"));
  }
}
