package dev.footfall.products.crawl.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.footfall.event.EventKind;
import dev.footfall.export.internal.TableColumns;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.products.web.internal.Address;
import dev.footfall.source.internal.InputFile;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds in events which products were seen on which pages.
 *
 * @param folder where the events are, if their pages are to be fetched
 */
record PageScan(List<InputFile> files, Scope scope, @Nullable String folder) implements Seeds {
  /** On other events, such as a purchase, the page is not the product's. */
  private static final Set<String> VIEWS =
      Set.of(EventKind.PRODUCT_VIEW.label(), EventKind.PAGE_VIEW.label());

  private static final int MOST_HELD = 200_000;

  private record Seen(
      @Nullable String url, String account, @Nullable String productId, boolean isProductPage) {}

  @Override
  public void sow(Consumer<Note> out) throws IOException {
    Multiset<Seen> seen = HashMultiset.create();
    for (InputFile file : files) {
      try (TableColumns events = new TableColumns(file)) {
        int account = events.column("account");
        int kind = events.column("kind");
        int url = events.column("page_url");
        int product = events.column("product_id");
        ParquetSource row = events.row();
        while (events.next()) {
          String label = row.text(kind);
          String id = row.text(product);
          boolean isProductPage = id != null || EventKind.PRODUCT_VIEW.label().equals(label);
          boolean tellsOfPage =
              VIEWS.contains(label) && (isProductPage || !scope.include().isEmpty());
          seen.add(
              new Seen(
                  tellsOfPage ? row.text(url) : null,
                  requireNonNull(row.text(account)),
                  id,
                  isProductPage));
          if (seen.elementSet().size() == MOST_HELD) {
            send(seen, out);
          }
        }
      }
    }
    send(seen, out);
  }

  /** Many URLs are one page with different tracking, so they are merged once more. */
  private void send(Multiset<Seen> seen, Consumer<Note> out) {
    Multiset<Note.Sighting> sightings = HashMultiset.create();
    Set<Note> others = new HashSet<>();
    for (Multiset.Entry<Seen> entry : seen.entrySet()) {
      Seen one = requireNonNull(entry.getElement());
      Address page =
          one.url() == null
              ? null
              : Address.parse(one.url()).map(Address::withoutTracking).orElse(null);
      boolean wanted = page != null && scope.wants(page);
      String key = page != null && (wanted || one.isProductPage()) ? page.key() : null;
      sightings.add(new Note.Sighting(key, one.account(), one.productId(), 1), entry.getCount());
      if (folder != null && page != null && wanted) {
        others.add(Note.Errand.of(Note.Errand.Kind.PAGE, page, folder, null, 0));
      } else if (folder != null && page == null && one.url() != null && one.isProductPage()) {
        others.add(Listing.badUrl(one.url(), folder, false));
      }
    }
    sightings.forEachEntry(
        (one, count) ->
            out.accept(new Note.Sighting(one.page(), one.account(), one.productId(), count)));
    others.forEach(out);
    seen.clear();
  }
}
