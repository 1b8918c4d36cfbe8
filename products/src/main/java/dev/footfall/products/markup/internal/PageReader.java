package dev.footfall.products.markup.internal;

import com.google.common.base.Strings;
import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.FetchFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** Reads a page's products from JSON-LD, microdata, OpenGraph and selectors, in that order. */
public final class PageReader {
  private final Document page;
  private final Address address;
  private final Selectors selectors;
  private final Fields fields;
  private final OpenGraph openGraph;
  private final Address canonical;

  /** Parses a page, in the charset that the server named, or else in the one that it declares. */
  public PageReader(
      byte[] html,
      @Nullable String charset,
      Address address,
      Selectors selectors,
      Consumer<FetchFailure> faults)
      throws IOException {
    this.page = Jsoup.parse(new ByteArrayInputStream(html), charset, address.toString());
    this.address = address;
    this.selectors = selectors;
    this.fields = new Fields(Address.parse(page.baseUri()).orElse(address), faults);
    this.openGraph = new OpenGraph(page);
    this.canonical = canonical(page, openGraph, fields).orElse(address).withoutTracking();
  }

  /**
   * The page's subject, if it has one, and then the products that it lists with a link or an id.
   */
  public List<PageProduct> products() {
    List<SchemaOrg> syntaxes =
        List.of(
            new SchemaOrg(JsonLdItem.of(page, fields.faults()), fields),
            new SchemaOrg(MicrodataItem.of(page), fields));
    PageProduct main = PageProduct.NONE;
    List<PageProduct> others = new ArrayList<>();
    for (SchemaOrg syntax : syntaxes) {
      for (PageProduct product : ownFirst(syntax.standing())) {
        if (isSubject(product, main, syntax.standing().size() == 1)) {
          main = main.orElse(product);
        } else if (!isOwn(product)) {
          others.add(product);
        }
      }
    }
    PageProduct subject = completed(main);
    List<PageProduct> products = new ArrayList<>();
    if (subject != null) {
      products.add(subject.asMain(canonical.toString()));
    }
    syntaxes.forEach(syntax -> others.addAll(syntax.listed()));
    for (PageProduct other : others) {
      if (other.url() != null || !other.ids().isEmpty()) {
        products.add(other);
      } else if (subject == null) {
        fields
            .faults()
            .accept(
                new FetchFailure(
                    FetchFailure.Reason.NO_ID,
                    "it lists \"" + other.name() + "\" with no id and no link"));
      }
    }
    return products;
  }

  /** The subject with what the later sources add; null if no source has one. */
  private @Nullable PageProduct completed(PageProduct marked) {
    // Unless the tags give the price, a fault in theirs does not matter.
    PageProduct product = marked.orElse(quietIfPriced(marked).product(openGraph::find));
    PageProduct selected =
        quietIfPriced(product).product(column -> selectors.find(address.host(), page, column));
    if (!marked.equals(PageProduct.NONE) || openGraph.describesAProduct()) {
      return product.orElse(selected);
    }
    // The tags are then about the site, or any page, so the selectors know better.
    return selected.offer().price() != null || !selected.ids().isEmpty()
        ? selected.orElse(product)
        : null;
  }

  private Fields quietIfPriced(PageProduct product) {
    return product.offer().price() == null ? fields : new Fields(fields.base(), unused -> {});
  }

  /** Several blocks may describe the subject, while others describe what goes with it. */
  private boolean isSubject(PageProduct product, PageProduct subject, boolean isAlone) {
    boolean mayBe = product.url() == null || isOwn(product) || isAlone;
    if (subject.equals(PageProduct.NONE)) {
      return mayBe;
    }
    boolean shareAnId = !Collections.disjoint(product.ids(), subject.ids());
    boolean idsDiffer = !shareAnId && !product.ids().isEmpty() && !subject.ids().isEmpty();
    boolean namesAgree =
        product.name() == null
            || subject.name() == null
            || product.name().equalsIgnoreCase(subject.name());
    return shareAnId
        || (mayBe
            && !idsDiffer
            && (namesAgree || isOwn(product) || (isAlone && product.url() == null)));
  }

  private List<PageProduct> ownFirst(List<PageProduct> products) {
    return products.stream().sorted(Comparator.comparing(product -> !isOwn(product))).toList();
  }

  private boolean isOwn(PageProduct product) {
    return Optional.ofNullable(product.url())
        .flatMap(Address::parse)
        .map(Address::key)
        .filter(key -> key.equals(canonical.key()) || key.equals(address.key()))
        .isPresent();
  }

  private static Optional<Address> canonical(Document page, OpenGraph openGraph, Fields fields) {
    return Stream.of(
            page.select("link[rel=canonical]").attr("href"),
            Strings.nullToEmpty(openGraph.find("url")))
        .filter(link -> !link.isBlank())
        .flatMap(link -> fields.base().resolve(link).stream())
        // A template that gives every page the home page's address says nothing.
        .filter(link -> !link.path().equals("/"))
        .findFirst();
  }
}
