package dev.footfall.products.markup.internal;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A product as a page describes it.
 *
 * @param ids its identifiers, the likeliest to be the shop's own first
 * @param url its own page, if the markup names one
 * @param variants the offers that have identifiers of their own
 * @param isMain whether the page is about it, and does not only list it
 */
public record PageProduct(
    List<String> ids,
    @Nullable String url,
    @Nullable String name,
    @Nullable String description,
    @Nullable String image,
    Offer offer,
    Map<String, Offer> variants,
    boolean isMain)
    implements Serializable {
  static final PageProduct NONE =
      new PageProduct(List.of(), null, null, null, null, Offer.NONE, Map.of(), false);

  /** Fills what is still empty from another description of the same product. */
  PageProduct orElse(PageProduct other) {
    return new PageProduct(
        Stream.concat(ids.stream(), other.ids.stream()).distinct().toList(),
        url != null ? url : other.url,
        name != null ? name : other.name,
        description != null ? description : other.description,
        image != null ? image : other.image,
        offer.orElse(other.offer),
        variants.isEmpty() ? other.variants : variants,
        isMain);
  }

  /** As the subject of the page at a canonical address. */
  PageProduct asMain(String canonical) {
    return new PageProduct(ids, canonical, name, description, image, offer, variants, true);
  }
}
