package dev.footfall.products.markup.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.products.web.internal.FetchFailure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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

  // Each product as it describes itself, and then with what the offers that name it add.
  private final Map<PageProduct, PageProduct> standing = new LinkedHashMap<>();
  private final Map<PageProduct, PageProduct> listed = new LinkedHashMap<>();
  private int visits;

  SchemaOrg(List<Item> outermost, Fields fields) {
    this.fields = fields;
    outermost.forEach(item -> search(item, standing, 0));
    if (visits > MOST_VISITS) {
      fields
          .faults()
          .accept(
              new FetchFailure(
                  FetchFailure.Reason.TOO_LARGE,
                  "only the first " + MOST_VISITS + " items of its markup are read"));
    }
  }

  /** The products that stand alone, of which one may be the page's subject. */
  List<PageProduct> standing() {
    return List.copyOf(standing.values());
  }

  /** The products in lists. */
  List<PageProduct> listed() {
    return List.copyOf(listed.values());
  }

  private boolean mayVisit(int depth) {
    return depth <= DEEPEST && ++visits <= MOST_VISITS;
  }

  private void search(Item item, Map<PageProduct, PageProduct> found, int depth) {
    if (!mayVisit(depth)) {
      return;
    } else if (item.isAny(PRODUCTS)) {
      add(read(item), PageProduct.NONE, found);
      return;
    }
    List<Item> offered = item.items("itemOffered");
    if (offered.size() == 1 && offered.get(0).isAny(PRODUCTS)) {
      add(read(offered.get(0)), read(item), found);
    } else {
      // The price of a bundle is that of none of its parts.
      offered.forEach(part -> search(part, listed, depth + 1));
    }
    for (String property : List.of("@graph", "mainEntity", "item", "object")) {
      item.items(property).forEach(inner -> search(inner, found, depth + 1));
    }
    item.items("itemListElement").forEach(inner -> search(inner, listed, depth + 1));
  }

  private static void add(
      PageProduct product, PageProduct offer, Map<PageProduct, PageProduct> found) {
    if (product.name() != null || product.offer().price() != null || !product.ids().isEmpty()) {
      found.merge(product, product.orElse(offer), PageProduct::orElse);
    }
  }

  private PageProduct read(Item product) {
    List<Offer> offers = new ArrayList<>();
    Map<String, Offer> variants = new TreeMap<>();
    collectOffers(product, offers, variants);
    List<String> ids = idsOf(product);
    String image = imageOf(product);
    for (Item variant : product.items("hasVariant")) {
      if (mayVisit(0)) {
        List<Offer> own = new ArrayList<>();
        collectOffers(variant, own, variants);
        idsOf(variant).forEach(id -> variants.putIfAbsent(id, Offer.best(own)));
        offers.addAll(own);
        image = image != null ? image : imageOf(variant);
      }
    }
    if (ids.isEmpty() && product.items("offers").size() == 1) {
      ids = idsOffered(product.items("offers").get(0));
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

  /** An owner's own price counts if none of its offers has one. */
  private void collectOffers(Item owner, List<Offer> offers, Map<String, Offer> variants) {
    collectInnerOffers(owner, offers, variants, 0);
    if (offers.stream().allMatch(offer -> offer.price() == null)) {
      offers.add(offerOf(owner));
    }
  }

  private void collectInnerOffers(
      Item owner, List<Offer> offers, Map<String, Offer> variants, int depth) {
    for (Item item : owner.items("offers")) {
      if (mayVisit(depth)) {
        Offer offer = offerOf(item);
        offers.add(offer);
        idsOffered(item).forEach(id -> variants.putIfAbsent(id, offer));
        collectInnerOffers(item, offers, variants, depth + 1);
      }
    }
  }

  private static List<String> idsOffered(Item offer) {
    List<String> ids = idsOf(offer);
    List<Item> offered = offer.items("itemOffered");
    return ids.isEmpty() && offered.size() == 1 ? idsOf(offered.get(0)) : ids;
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
