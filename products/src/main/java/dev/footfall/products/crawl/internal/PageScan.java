package dev.footfall.products.crawl.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.footfall.event.EventKind;
import dev.footfall.export.internal.ProductColumns;
import dev.footfall.export.internal.TableColumns;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts in events which products were seen on which pages.
 *
 * @param folder where the events are, if their pages are to be fetched
 */
record PageScan(List<InputFile> files, Scope scope, @Nullable String folder) implements Seeds {
  /** On other events, such as a purchase, the page is not the product's. */
  private static final Set<String> VIEWS =
      Set.of(EventKind.PRODUCT_VIEW.label(), EventKind.PAGE_VIEW.label());

  private static final int MOST_HELD = 200_000;

  @Override
  public void sow(Consumer<Note> out) throws IOException {
    Multiset<View> views = HashMultiset.create();
    for (InputFile file : files) {
      try (TableColumns events = new TableColumns(file)) {
        int account = events.column("account");
        int kind = events.column("kind");
        int url = events.column("page_url");
        ProductColumns products = new ProductColumns(events);
        ParquetSource row = events.row();
        while (events.next()) {
          count(
              requireNonNull(row.text(account)),
              row.text(kind),
              row.text(url),
              products.ids(),
              views);
          if (views.elementSet().size() >= MOST_HELD) {
            send(views, out);
          }
        }
      }
    }
    send(views, out);
  }

  private void count(
      String account,
      @Nullable String kind,
      @Nullable String url,
      List<String> ids,
      Multiset<View> views) {
    String id = ids.size() == 1 ? ids.get(0) : null;
    if (id == null) {
      ids.forEach(one -> views.add(new View(null, account, one, false, null)));
    }
    boolean ofProduct = id != null || EventKind.PRODUCT_VIEW.label().equals(kind);
    boolean tellsOfPage = VIEWS.contains(kind) && (ofProduct || !scope.include().isEmpty());
    views.add(new View(tellsOfPage ? url : null, account, id, ofProduct, folder));
  }

  /** Many URLs are one page with different tracking, so they are merged once more. */
  private void send(Multiset<View> views, Consumer<Note> out) {
    Multiset<View> merged = HashMultiset.create();
    views.forEachEntry((view, count) -> merged.add(view.plain(scope), count));
    out.accept(new ViewCounts(merged));
    views.clear();
  }
}
