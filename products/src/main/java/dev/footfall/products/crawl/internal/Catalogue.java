package dev.footfall.products.crawl.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.products.markup.internal.Offer;
import dev.footfall.products.markup.internal.PageProduct;
import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.FetchFailure;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The rows of the {@code products} table, one for each account and id. */
final class Catalogue {
  private static final List<Column> COLUMNS =
      List.of(
          ColumnType.TEXT.named("account"),
          ColumnType.ID.named("product_id"),
          ColumnType.ID.named("url"),
          ColumnType.ID.named("name"),
          ColumnType.ID.named("description"),
          ColumnType.ID.named("image"),
          ColumnType.DECIMAL.named("price"),
          ColumnType.TEXT.named("currency"),
          ColumnType.BOOLEAN.named("in_stock"),
          ColumnType.TEXT.named("id_from"),
          ColumnType.ID.named("page_url"));

  private record Key(String account, String id) {}

  private record Row(
      String url, PageProduct product, Offer offer, String idFrom, String page, boolean isListed) {}

  private final Sightings sightings;
  private final Consumer<Note.Fault> faults;
  private final SortedMap<Key, Row> rows =
      new TreeMap<>(Comparator.comparing(Key::account).thenComparing(Key::id));

  /** The accounts and {@link Address#key}s of the products that have a row. */
  private final Set<Key> covered = new HashSet<>();

  /** The same, for the entries of lists that have ids, several of which may share an address. */
  private final Set<Key> listedById = new HashSet<>();

  Catalogue(Sightings sightings, Consumer<Note.Fault> faults) {
    this.sightings = sightings;
    this.faults = faults;
  }

  /**
   * Adds pages. Where they differ, a product's own page beats a list, and one that is still listed
   * beats one that is not.
   */
  void addAll(Collection<StoredPage> pages, Predicate<StoredPage> isListed) {
    List<StoredPage> ordered =
        pages.stream().sorted(Comparator.comparing(page -> !isListed.test(page))).toList();
    for (boolean main : new boolean[] {true, false}) {
      for (StoredPage page : ordered) {
        page.products().stream()
            .filter(product -> product.isMain() == main)
            .forEach(product -> add(page, product, isListed.test(page)));
      }
    }
  }

  private void add(StoredPage page, PageProduct product, boolean isListed) {
    String url = requireNonNullElse(product.url(), page.foundAt());
    List<String> addresses =
        product.isMain()
            ? List.of(page.url(), page.foundAt(), url)
            : Stream.ofNullable(product.url()).toList();
    List<String> keys =
        addresses.stream()
            .distinct()
            .flatMap(one -> Address.parse(one).stream())
            .map(Address::key)
            .toList();
    List<Sightings.Sighting> seen = sightings.on(keys);
    boolean isEntryWithId = !product.isMain() && !product.ids().isEmpty();
    for (String account :
        page.account() != null ? Set.of(page.account()) : sightings.accountsOf(product, seen)) {
      boolean isCovered =
          keys.stream()
              .map(key -> new Key(account, key))
              .anyMatch(
                  key -> covered.contains(key) || (!isEntryWithId && listedById.contains(key)));
      if (isCovered && (!product.isMain() || !isListed)) {
        continue;
      }
      List<String> ids = sightings.idsOf(account, product, seen);
      String idFrom = ids.isEmpty() ? "page" : "events";
      boolean placed = false;
      for (String id : ids.isEmpty() ? product.ids().stream().limit(1).toList() : ids) {
        Offer offer =
            product.ids().contains(id)
                ? product.offer()
                : product.variants().getOrDefault(id, product.offer());
        placed |=
            place(new Key(account, id), new Row(url, product, offer, idFrom, page.url(), isListed));
      }
      if (!placed && !isCovered) {
        rows.putIfAbsent(
            new Key(account, url),
            new Row(url, product, product.offer(), "url", page.url(), isListed));
      }
      keys.forEach(key -> (isEntryWithId ? listedById : covered).add(new Key(account, key)));
    }
  }

  /** Whether the product has its row under the id, which another page of it may have made. */
  private boolean place(Key key, Row row) {
    Row earlier = rows.putIfAbsent(key, row);
    boolean hasMoved = earlier != null && earlier.isListed() && !row.isListed();
    if (earlier == null || isOneProduct(earlier, row) || hasMoved || !row.product().isMain()) {
      return true;
    }
    FetchFailure refusal =
        new FetchFailure(
            FetchFailure.Reason.DUPLICATE_ID,
            earlier.url() + " has the id " + key.id() + " too, and keeps it");
    faults.accept(Note.Fault.of(row.page(), row.url(), refusal, false));
    return false;
  }

  /** A page with no canonical link is met under many queries, as in {@code ?ref=menu}. */
  private static boolean isOneProduct(Row one, Row other) {
    return one.url().equals(other.url())
        || (withoutQuery(one).equals(withoutQuery(other))
            && Objects.equals(one.product().name(), other.product().name())
            && one.offer().equals(other.offer()));
  }

  private static String withoutQuery(Row row) {
    return StringUtils.substringBefore(Address.parse(row.url()).orElseThrow().key(), '?');
  }

  int size() {
    return rows.size();
  }

  /** How many rows have an id that events have. */
  long joined() {
    return rows.values().stream().filter(row -> row.idFrom().equals("events")).count();
  }

  void write(String path) throws IOException {
    try (ParquetSink sink = new ParquetSink(path, COLUMNS)) {
      rows.forEach((key, row) -> write(key, row, sink));
    }
  }

  private static void write(Key key, Row row, Cells cells) {
    cells.text(key.account());
    cells.text(key.id());
    cells.text(row.url());
    cells.text(row.product().name());
    cells.text(row.product().description());
    cells.text(row.product().image());
    cells.decimal(row.offer().price());
    cells.text(row.offer().currency());
    Boolean inStock = row.offer().inStock();
    if (inStock == null) {
      cells.missing();
    } else {
      cells.flag(inStock);
    }
    cells.text(row.idFrom());
    cells.text(row.page());
    cells.endRow();
  }
}
