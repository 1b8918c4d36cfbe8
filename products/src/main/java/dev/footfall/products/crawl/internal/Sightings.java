package dev.footfall.products.crawl.internal;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import dev.footfall.products.markup.internal.PageProduct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What events say of pages and products, which decides the catalogue's accounts and ids. */
final class Sightings {
  private static final String DEFAULT_ACCOUNT = "default";

  private final SetMultimap<String, String> idsByAccount = HashMultimap.create();
  private final Set<String> accounts = new TreeSet<>();
  private final ListMultimap<String, Note.Sighting> byPage = ArrayListMultimap.create();
  private final ListMultimap<String, Note.Sighting> byPath = ArrayListMultimap.create();

  void add(Note.Sighting sighting) {
    accounts.add(sighting.account());
    if (sighting.productId() != null) {
      idsByAccount.put(sighting.account(), sighting.productId());
    }
    if (sighting.page() != null) {
      byPage.put(sighting.page(), sighting);
      byPath.put(StringUtils.substringBefore(sighting.page(), '?'), sighting);
    }
  }

  /**
   * The sightings on the first of a page's addresses that has any; failing that, with any query.
   */
  List<Note.Sighting> on(List<String> keys) {
    return Stream.of(byPage, byPath)
        .flatMap(index -> keys.stream().map(index::get))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** The accounts that saw a product's page, else that know an id of it, else the only one. */
  Set<String> accountsOf(PageProduct product, List<Note.Sighting> onPage) {
    Set<String> found = new TreeSet<>();
    onPage.forEach(sighting -> found.add(sighting.account()));
    if (found.isEmpty()) {
      accounts.stream().filter(account -> !known(account, product).isEmpty()).forEach(found::add);
    }
    return found.isEmpty()
        ? Set.of(
            Iterables.getOnlyElement(accounts.size() == 1 ? accounts : Set.of(DEFAULT_ACCOUNT)))
        : found;
  }

  /** The ids by which an account's events know a product; none if they do not. */
  List<String> idsOf(String account, PageProduct product, List<Note.Sighting> onPage) {
    Map<String, Long> counts = new HashMap<>();
    for (Note.Sighting sighting : onPage) {
      if (sighting.account().equals(account) && sighting.productId() != null) {
        counts.merge(sighting.productId(), sighting.count(), Long::sum);
      }
    }
    List<String> known = known(account, product);
    if (known.stream().anyMatch(counts::containsKey)) {
      return known;
    }
    // Anyone can send a hit, and a page may show other products too, so it takes a majority.
    long total = counts.values().stream().mapToLong(Long::longValue).sum();
    return counts.entrySet().stream()
        .filter(count -> 2 * count.getValue() > total)
        .findFirst()
        .map(count -> List.of(count.getKey()))
        .orElse(known);
  }

  private List<String> known(String account, PageProduct product) {
    return Stream.concat(product.ids().stream(), product.variants().keySet().stream())
        .distinct()
        .filter(id -> idsByAccount.containsEntry(account, id))
        .toList();
  }
}
