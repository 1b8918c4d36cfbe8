package dev.footfall.serving.internal.store;

import com.google.common.collect.Range;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.serving.internal.query.Query;
import dev.footfall.serving.internal.sketch.VisitorSet;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The served tables as one run left them. Days are epoch days. */
public interface Snapshot {
  /** The number of that run of {@code analyze} or {@code forget}; 0 if there was none. */
  int run();

  /** The folder that {@code analyze} wrote, if the store is made of one. */
  default Optional<PublishedFolder> analyzedFolder() {
    return Optional.empty();
  }

  /** Whether campaigns have their letter case as written, and are not all in lower case. */
  boolean keepsCase() throws IOException;

  /** Whether a table is there, even with no rows. */
  boolean has(ServedTable table);

  /** The accounts with rows in a table. */
  Set<String> accounts(ServedTable table) throws IOException;

  /** The union of some segments' days. A day with no sketch is an empty set. */
  VisitorSet visitors(String account, Query.Term term) throws IOException;

  /** Those of some products that the catalogue has, by id. */
  Map<String, Product> products(String account, List<String> ids) throws IOException;

  /** A product's figures over some days, unless it has no row on any of them. */
  Optional<ProductTotals> totals(String account, String id, Range<Long> days) throws IOException;

  /** What goes with a product, best first. */
  List<Neighbour> neighbours(String account, String id) throws IOException;
}
