package dev.footfall.products.markup.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.FetchFailure;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a page's text into the catalogue's values.
 *
 * @param base what the page's links are relative to
 * @param faults takes what could not be read
 */
record Fields(Address base, Consumer<FetchFailure> faults) {
  static final int LONGEST_NAME = 500;
  static final int LONGEST_DESCRIPTION = 5_000;

  private static final CharMatcher BLANK =
      CharMatcher.whitespace().or(CharMatcher.javaIsoControl()).precomputed();

  /** A text on one line, cut to a length; null if it is blank. */
  static @Nullable String line(@Nullable String text, int longest) {
    String line = BLANK.trimAndCollapseFrom(Strings.nullToEmpty(text), ' ');
    if (line.codePointCount(0, line.length()) > longest) {
      return line.substring(0, line.offsetByCodePoints(0, longest));
    }
    return Strings.emptyToNull(line);
  }

  /** The identifiers among some texts. */
  static List<String> ids(Stream<@Nullable String> texts) {
    return texts.map(text -> line(text, LONGEST_NAME)).filter(Objects::nonNull).distinct().toList();
  }

  /** A link as an absolute HTTP(S) address; null for any other. */
  @Nullable String link(@Nullable String text) {
    return text == null || text.isBlank()
        ? null
        : base.resolve(text).map(Address::toString).orElse(null);
  }

  /** An offer, which has no price if that cannot be read. */
  Offer offer(
      Item.@Nullable Value price, @Nullable String currency, @Nullable String availability) {
    Offer stock = new Offer(null, null, Offer.inStock(line(availability, LONGEST_NAME)));
    try {
      return price == null || price.text().isBlank()
          ? new Offer(null, Prices.declared(currency), stock.inStock())
          : Prices.read(price.text().strip(), price.isNumber(), currency).orElse(stock);
    } catch (FetchFailure unreadable) {
      faults.accept(unreadable);
      return stock;
    }
  }

  /** A product from texts that are found by the names of the catalogue's columns. */
  PageProduct product(Function<String, @Nullable String> find) {
    String price = find.apply("price");
    return new PageProduct(
        ids(Stream.of("product_id").map(find)),
        null,
        line(find.apply("name"), LONGEST_NAME),
        line(find.apply("description"), LONGEST_DESCRIPTION),
        link(find.apply("image")),
        offer(
            price == null ? null : new Item.Value(price, false),
            find.apply("currency"),
            find.apply("in_stock")),
        Map.of(),
        false);
  }
}
