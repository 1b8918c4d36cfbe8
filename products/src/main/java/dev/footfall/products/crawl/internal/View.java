package dev.footfall.products.crawl.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.products.web.internal.Address;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an event says of a page and a product.
 *
 * @param ofProduct whether the page was viewed as a product's
 * @param folder where the event is, if its page is to be fetched
 */
record View(
    @Nullable String url,
    String account,
    @Nullable String productId,
    boolean ofProduct,
    @Nullable String folder) {
  static View decode(Decoder in) {
    return new View(
        in.readNullableString(),
        in.readString(),
        in.readNullableString(),
        in.readBoolean(),
        in.readNullableString());
  }

  void encode(Encoder out) {
    out.writeString(url);
    out.writeString(account);
    out.writeString(productId);
    out.writeBoolean(ofProduct);
    out.writeString(folder);
  }

  Optional<Address> page() {
    return Optional.ofNullable(url).flatMap(Address::parse);
  }

  /** With no tracking in its URL, and no URL at all if that is of no use. */
  View plain(Scope scope) {
    Optional<Address> page = page().map(Address::withoutTracking);
    boolean isOfUse = ofProduct || page.filter(scope::wants).isPresent();
    return new View(
        isOfUse ? page.map(Address::toString).orElse(url) : null,
        account,
        productId,
        ofProduct,
        folder);
  }
}
