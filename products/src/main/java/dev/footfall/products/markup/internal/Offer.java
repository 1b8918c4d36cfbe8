package dev.footfall.products.markup.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The terms on which a product, or one variant of it, is sold. Any of them may be unknown.
 *
 * @param currency an ISO 4217 code
 */
public record Offer(
    @Nullable BigDecimal price, @Nullable String currency, @Nullable Boolean inStock)
    implements Serializable {
  static final Offer NONE = new Offer(null, null, null);

  private static final Set<String> IN_STOCK =
      Set.of(
          "instock",
          "limitedavailability",
          "onlineonly",
          "available",
          "availablefororder",
          "madetoorder");
  private static final Set<String> NOT_IN_STOCK =
      Set.of(
          "outofstock",
          "oos",
          "soldout",
          "discontinued",
          "unavailable",
          "notavailable",
          "notinstock",
          "preorder",
          "presale",
          "backorder",
          "pending",
          "reserved",
          "instoreonly");

  /** Reads schema.org's and OpenGraph's words for availability; null for any other. */
  static @Nullable Boolean inStock(@Nullable String availability) {
    String word =
        Strings.nullToEmpty(availability)
            .replaceFirst("(?s)^.*[/:]", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z]", "");
    if (IN_STOCK.contains(word)) {
      return true;
    }
    return NOT_IN_STOCK.contains(word) ? false : null;
  }

  /** The cheapest that is in stock, else the cheapest, in the first currency that is named. */
  static Offer best(List<Offer> offers) {
    String currency =
        offers.stream()
            .sorted(Comparator.comparing(offer -> offer.price == null))
            .map(Offer::currency)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    Offer best =
        offers.stream()
            .filter(
                offer ->
                    offer.price != null
                        && (offer.currency == null || offer.currency.equals(currency)))
            .min(
                Comparator.comparing((Offer offer) -> Boolean.FALSE.equals(offer.inStock))
                    .thenComparing(offer -> requireNonNull(offer.price)))
            .orElse(NONE);
    Boolean anyInStock =
        offers.stream()
            .map(Offer::inStock)
            .filter(Objects::nonNull)
            .reduce(Boolean::logicalOr)
            .orElse(null);
    return best.orElse(new Offer(best.price, currency, anyInStock));
  }

  /** Fills what is unknown. A price never takes the currency of a price that differs. */
  Offer orElse(Offer other) {
    Boolean stock = inStock != null ? inStock : other.inStock;
    if (price == null && other.price != null) {
      return new Offer(other.price, other.currency != null ? other.currency : currency, stock);
    }
    boolean agree = price == null || other.price == null || price.compareTo(other.price) == 0;
    return new Offer(price, currency == null && agree ? other.currency : currency, stock);
  }
}
