package dev.footfall.serving.internal.store;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An entry of the catalogue. Its text is as a crawled page gave it, and is not to be trusted. */
public record Product(
    @Nullable String url,
    @Nullable String name,
    @Nullable String description,
    @Nullable String image,
    @Nullable BigDecimal price,
    @Nullable String currency,
    @Nullable Boolean inStock) {
  /** Of a product that the catalogue lacks. */
  public static final Product UNKNOWN = new Product(null, null, null, null, null, null, null);
}
