package dev.footfall.products.markup.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.is;

import dev.footfall.products.web.internal.Address;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PageReaderTest {
  private static final Address PAGE =
      Address.parse("https://shop.example/p/hat?utm_source=x").orElseThrow();

  private final List<String> faults = new ArrayList<>();

  private List<PageProduct> read(String html) throws IOException {
    return new PageReader(
            html.getBytes(UTF_8),
            null,
            PAGE,
            Selectors.NONE,
            fault -> faults.add(fault.reason().label()))
        .products();
  }

  private static String block(String json) {
    return "<script type='application/ld+json'>" + json.replace('\'', '"') + "</script>";
  }

  private static Offer offer(String price, String currency, Boolean inStock) {
    return new Offer(new BigDecimal(price).setScale(6), currency, inStock);
  }

  @Test
  void laterSourcesFillOnlyWhatIsEmptyAndABadBlockCostsOnlyItself() throws IOException {
    List<PageProduct> products =
        read(
            block("{broken")
                + block("null")
                + block("")
                + block(
                    "{'@graph': [{'@type': ['Thing', 'schema:Product'], 'name': 'R&amp;D <b>hat</b>', 'offers': {'@id': '#o'},},"
                        + "{'@id': '#o', 'price': 1.299, 'priceCurrency': 'EUR'}]}")
                + "<meta property=og:title content=Other><meta property=og:image content='//cdn.example/a b.png'>"
                + "<meta property=product:availability content='out of stock'>"
                + "<div itemscope itemtype=https://schema.org/Product><p itemprop=seller itemscope><b itemprop=name>Ann</b></p>"
                + "<i itemprop=sku> h1 </i><i itemprop=description>Warm\n and dry</i></div>");
    assertThat(
        products,
        contains(
            new PageProduct(
                List.of("h1"),
                "https://shop.example/p/hat",
                "R&D <b>hat</b>",
                "Warm and dry",
                "https://cdn.example/a%20b.png",
                offer("1.299", "EUR", false),
                Map.of(),
                true)));
    assertThat(faults, contains("bad_block"));
  }

  @Test
  void aRelatedProductLendsTheSubjectNothing() throws IOException {
    List<PageProduct> products =
        read(
            block(
                "[{'@type': 'Product', 'name': 'Cap', 'url': '/p/cap', 'offers': {'price': 5}},"
                    + "{'@type': 'Product', 'name': 'Hat', 'url': '/p/hat/'}, {'@type': 'Product', 'name': 'Coat', 'offers': {'price': 9}}]"));
    assertThat(
        products.stream()
            .map(one -> one.name() + " " + one.isMain() + " " + one.offer().price())
            .toList(),
        contains("Hat true null", "Cap false 5.000000"));
  }

  @Test
  void twoSyntaxesThatNameTheSubjectDifferentlyStillMeet() throws IOException {
    List<PageProduct> products =
        read(
            block("{'@type': 'Product', 'name': 'Hat'}")
                + "<div itemscope itemtype=http://schema.org/Product><b itemprop=name>The Hat, red</b>"
                + "<p itemprop=offers itemscope><meta itemprop=price content=4></div>");
    assertThat(
        products.stream().map(one -> one.name() + " " + one.offer().price()).toList(),
        contains("Hat 4.000000"));
  }

  @Test
  void takesTheCheapestVariantInStockAndKeepsEachOnesOwnPrice() throws IOException {
    PageProduct group =
        read(block(
                "{'@type': 'ProductGroup', 'name': 'Hat', 'image': [{'url': 'javascript:alert(1)'}, {'url': 'h.png'}], 'hasVariant': ["
                    + "{'sku': 's', 'offers': {'price': 1, 'priceCurrency': 'USD', 'availability': 'http://schema.org/SoldOut'}},"
                    + "{'sku': 'm', 'offers': {'availability': {'@id': 'InStock'}, 'priceSpecification': ["
                    + "{'price': 9, 'priceType': 'ListPrice'}, {'price': 3, 'priceCurrency': 'USD'}]}}]}"))
            .get(0);
    assertThat(group.offer(), is(offer("3", "USD", true)));
    assertThat(group.variants(), hasEntry("s", offer("1", "USD", false)));
    assertThat(group.image(), is("https://shop.example/p/h.png"));
  }

  @Test
  void tagsThatAnyPageHasAreNoProduct() throws IOException {
    assertThat(
        read("<meta property=og:title content=Blog><meta property=og:type content=article>"),
        empty());
  }

  @Test
  void readsTheCharsetThatThePageDeclares() throws IOException {
    byte[] html =
        ("<meta charset=iso-8859-1>" + block("{'@type': 'Product', 'name': 'Béret'}"))
            .getBytes(ISO_8859_1);
    assertThat(
        new PageReader(html, null, PAGE, Selectors.NONE, fault -> {}).products().get(0).name(),
        is("Béret"));
  }

  @Test
  void aCurrencyThatStandsAloneGoesWithAPriceThatHasNone() throws IOException {
    String priced = block("{'@type': 'Product', 'offers': {'price': 4}}");
    String euro = "<meta property=product:price:currency content=EUR>";
    String amount = "<meta property=product:price:amount content=%d>";

    for (String html :
        List.of(
            priced + euro,
            block(
                "{'@type': 'Product', 'offers': {'priceCurrency': 'EUR', 'offers': {'price': 4}}}"),
            block("{'@type': 'Product', 'name': 'Hat', 'offers': {'priceCurrency': 'EUR'}}")
                + amount.formatted(4))) {
      assertThat(html, read(html).get(0).offer(), is(offer("4", "EUR", null)));
    }
    assertThat(
        read(priced + euro + amount.formatted(5)).get(0).offer(), is(offer("4", null, null)));
  }

  @Test
  void circlesAndDepthEnd() throws IOException {
    String circle =
        "{'@id': 'a', '@type': 'Product', 'name': 'Hat', 'offers': ["
            + "{'@id': 'a'},".repeat(30)
            + "]}";
    String html =
        block(circle)
            + block("[".repeat(5_000))
            + "<div itemscope itemtype=Product itemref=o><p id=o itemprop=offers itemscope itemref=o></p>"
            + "<span>".repeat(20_000);
    assertThat(read(html).get(0).name(), is("Hat"));
    assertThat(faults, contains("bad_block", "too_large"));
  }

  @Test
  void aPriceMayBeOnTheProductOrOnAnOfferThatNamesIt() throws IOException {
    String hat = "'@type': 'Product', 'name': 'Hat', 'sku': 'h'";
    String terms = "'price': 4, 'priceCurrency': 'EUR', 'availability': 'InStock'";
    for (String html :
        List.of(
            block("{%s, %s}".formatted(hat, terms)),
            block("{%s, 'price': 'ask', 'offers': {%s}}".formatted(hat, terms)),
            block("{'@type': 'Offer', %s, 'itemOffered': {%s}}".formatted(terms, hat)),
            block(
                "{'@graph': [{'@id': '#h', 'url': '/hat', %s}, {%s, 'itemOffered': {'@id': '#h'}}]}"
                    .formatted(hat, terms)),
            block(
                "{'@type': 'Product', 'offers': {%s, 'itemOffered': {%s}}}".formatted(terms, hat)),
            "<div itemscope itemtype=https://schema.org/Offer><b itemprop=price>4 €</b><link itemprop=availability href=InStock>"
                + "<p itemprop=itemOffered itemscope itemtype=https://schema.org/Product><b itemprop=sku>h</b></div>")) {
      List<PageProduct> products = read(html);
      assertThat(
          html,
          products.stream().map(one -> List.of(one.ids(), one.offer(), one.isMain())).toList(),
          contains(List.of(List.of("h"), offer("4", "EUR", true), true)));
    }
    assertThat(faults, empty());
    assertThat(
        read(
                block(
                    "{%s, 'itemOffered': [{%s}, {'@type': 'Product', 'sku': 'c'}]}"
                        .formatted(terms, hat)))
            .stream()
            .map(PageProduct::offer)
            .toList(),
        contains(Offer.NONE, Offer.NONE));
  }
}
