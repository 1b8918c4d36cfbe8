package dev.footfall.products.crawl.internal;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import dev.footfall.event.Event;
import dev.footfall.products.markup.internal.PageProduct;
import dev.footfall.products.web.internal.Address;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What events say of pages and products, which decides the catalogue's accounts and ids. */
final class Sightings {

  private final SetMultimap<String, String> idsByAccount = HashMultimap.create();
  private final Set<String> accounts = new TreeSet<>();
  private final ListMultimap<String, Sighting> byPage = ArrayListMultimap.create();
  private final ListMultimap<String, Sighting> byPath = ArrayListMultimap.create();

  /**
   * How often events had a product on a page.
   *
   * @param productId null for events that name no product
   */
  record Sighting(String account, @Nullable String productId, long count) {}

  Sightings(Map<View, Long> views) {
    views.forEach(this::add);
  }

  private void add(View view, long count) {
    accounts.add(view.account());
    if (view.productId() != null) {
      idsByAccount.put(view.account(), view.productId());
    }
    String key = view.page().map(Address::key).orElse(null);
    if (key != null) {
      Sighting sighting = new Sighting(view.account(), view.productId(), count);
      byPage.put(key, sighting);
      byPath.put(StringUtils.substringBefore(key, '?'), sighting);
    }
  }

  /**
   * The sightings on the first of a page's addresses that has any; failing that, with any query.
   */
  List<Sighting> on(List<String> keys) {
    return Stream.of(byPage, byPath)
        .flatMap(index -> keys.stream().map(index::get))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** The accounts that saw a product's page, else that know an id of it, else the only one. */
  Set<String> accountsOf(PageProduct product, List<Sighting> onPage) {
    Set<String> found = new TreeSet<>();
    onPage.forEach(sighting -> found.add(sighting.account()));
    if (found.isEmpty()) {
      accounts.stream().filter(account -> !known(account, product).isEmpty()).forEach(found::add);
    }
    if (!found.isEmpty()) {
      return found;
    }
    return accounts.size() == 1 ? accounts : Set.of(Event.DEFAULT_ACCOUNT);
  }

  /** The ids by which an account's events know a product; none if they do not. */
  List<String> idsOf(String account, PageProduct product, List<Sighting> onPage) {
    Map<String, Long> counts = new HashMap<>();
    for (Sighting sighting : onPage) {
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
