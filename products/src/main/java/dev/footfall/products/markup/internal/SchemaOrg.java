package dev.footfall.products.markup.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.products.web.internal.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the products among the items of one syntax on a page. */
final class SchemaOrg {
  private static final Set<String> PRODUCTS =
      Set.of(
          "product",
          "productgroup",
          "productmodel",
          "individualproduct",
          "someproducts",
          "vehicle",
          "car");
  private static final List<String> IDS =
      List.of(
          "sku",
          "productID",
          "productGroupID",
          "gtin",
          "gtin13",
          "gtin12",
          "gtin14",
          "gtin8",
          "isbn",
          "mpn");
  private static final int DEEPEST = 6;

  /** References can form circles and fans, so a page may spend only so many visits to items. */
  private static final int MOST_VISITS = 5_000;

  private final Fields fields;
  private final List<PageProduct> standing = new ArrayList<>();
  private final List<PageProduct> listed = new ArrayList<>();
  private int visits;

  SchemaOrg(List<Item> outermost, Fields fields) {
    this.fields = fields;
    outermost.forEach(item -> search(item, standing, 0));
    if (visits > MOST_VISITS) {
      fields
          .faults()
          .accept(
              new Refusal(
                  Refusal.Reason.TOO_LARGE,
                  "only the first " + MOST_VISITS + " items of its markup are read"));
    }
  }

  /** The products that stand alone, of which one may be the page's subject. */
  List<PageProduct> standing() {
    return standing;
  }

  /** The products in lists. */
  List<PageProduct> listed() {
    return listed;
  }

  private boolean mayVisit(int depth) {
    return depth <= DEEPEST && ++visits <= MOST_VISITS;
  }

  private void search(Item item, List<PageProduct> found, int depth) {
    if (!mayVisit(depth)) {
      return;
    } else if (item.isAny(PRODUCTS)) {
      PageProduct product = read(item);
      if (product.name() != null || product.offer().price() != null || !product.ids().isEmpty()) {
        found.add(product);
      }
      return;
    }
    for (String property : List.of("@graph", "mainEntity", "item", "object")) {
      item.items(property).forEach(inner -> search(inner, found, depth + 1));
    }
    item.items("itemListElement").forEach(inner -> search(inner, listed, depth + 1));
  }

  private PageProduct read(Item product) {
    List<Offer> offers = new ArrayList<>();
    Map<String, Offer> variants = new TreeMap<>();
    collectOffers(product, offers, variants, 0);
    List<String> ids = idsOf(product);
    String image = imageOf(product);
    for (Item variant : product.items("hasVariant")) {
      if (mayVisit(0)) {
        List<Offer> own = new ArrayList<>();
        collectOffers(variant, own, variants, 0);
        idsOf(variant).forEach(id -> variants.putIfAbsent(id, Offer.best(own)));
        offers.addAll(own);
        image = image != null ? image : imageOf(variant);
      }
    }
    if (ids.isEmpty() && product.items("offers").size() == 1) {
      ids = idsOf(product.items("offers").get(0));
    }
    return new PageProduct(
        ids,
        fields.link(product.text("url")),
        Fields.line(product.text("name"), Fields.LONGEST_NAME),
        Fields.line(product.text("description"), Fields.LONGEST_DESCRIPTION),
        image,
        Offer.best(offers),
        variants,
        false);
  }

  private void collectOffers(
      Item owner, List<Offer> offers, Map<String, Offer> variants, int depth) {
    for (Item item : owner.items("offers")) {
      if (mayVisit(depth)) {
        Offer offer = offerOf(item);
        offers.add(offer);
        idsOf(item).forEach(id -> variants.putIfAbsent(id, offer));
        collectOffers(item, offers, variants, depth + 1);
      }
    }
  }

  private Offer offerOf(Item offer) {
    Optional<Item.Value> price = offer.value("price").or(() -> offer.value("lowPrice"));
    String currency = offer.text("priceCurrency");
    for (Item specification : offer.items("priceSpecification")) {
      // Others are struck-through prices, members' prices and prices for a unit of measure.
      String type =
          Item.shortName(requireNonNullElse(specification.text("priceType"), "SalePrice"));
      if (type.equals("saleprice")
          && specification.items("validForMemberTier").isEmpty()
          && specification.items("referenceQuantity").isEmpty()) {
        price = price.or(() -> specification.value("price"));
        currency = currency != null ? currency : specification.text("priceCurrency");
      }
    }
    String availability =
        offer.items("availability").stream()
            .findFirst()
            .map(term -> term.text("@id"))
            .orElse(offer.text("availability"));
    return fields.offer(price.orElse(null), currency, availability);
  }

  private static List<String> idsOf(Item item) {
    return Fields.ids(IDS.stream().map(item::text));
  }

  private @Nullable String imageOf(Item product) {
    Stream<@Nullable String> described =
        product.items("image").stream()
            .flatMap(image -> Stream.of("contentUrl", "url").map(image::text));
    return Stream.concat(product.values("image").map(Item.Value::text), described)
        .map(fields::link)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
