package dev.footfall.serving.internal.files;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Multiset;
import com.google.common.collect.Range;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.serving.internal.query.Query;
import dev.footfall.serving.internal.sketch.SetUnion;
import dev.footfall.serving.internal.sketch.VisitorSet;
import dev.footfall.serving.internal.store.Neighbour;
import dev.footfall.serving.internal.store.Product;
import dev.footfall.serving.internal.store.ProductTotals;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A listing's files, each of which is read when it is first needed. */
final class FileSnapshot implements Snapshot {
  // Rough sizes on the heap, for the cache.
  private static final long KEY_BYTES = 200;
  private static final long TOTALS_BYTES = 400;
  private static final long PRODUCT_BYTES = 1500;
  private static final long NEIGHBOUR_BYTES = 50;

  private final Listing listing;
  private final FileCache cache;
  private final Map<ServedTable, Set<String>> accounts = new ConcurrentHashMap<>();

  private volatile @Nullable Boolean keepsCase;

  FileSnapshot(Listing listing, FileCache cache) {
    this.listing = listing;
    this.cache = cache;
  }

  Listing listing() {
    return listing;
  }

  @Override
  public int run() {
    return listing.run();
  }

  @Override
  public Optional<PublishedFolder> analyzedFolder() {
    return Optional.ofNullable(listing.analyzed()).filter(folder -> folder.run() > 0);
  }

  @Override
  public boolean keepsCase() throws IOException {
    Boolean known = keepsCase;
    if (known == null) {
      known = listing.keepsCase();
      keepsCase = known;
    }
    return known;
  }

  @Override
  public boolean has(ServedTable table) {
    return listing.tables().containsKey(table);
  }

  @Override
  public Set<String> accounts(ServedTable table) throws IOException {
    Set<String> found = accounts.get(table);
    if (found == null) {
      found = new HashSet<>();
      for (InputFile file : listing.files(table).all()) {
        List<InputFile> one = List.of(file);
        found.addAll(
            cache.get(
                "accounts", one, () -> TableReader.accounts(one), all -> KEY_BYTES * all.size()));
      }
      accounts.put(table, found);
    }
    return found;
  }

  @Override
  public VisitorSet visitors(String account, Query.Term term) throws IOException {
    SetUnion union = new SetUnion();
    for (Map.Entry<String, ImmutableRangeSet<Long>> segment : term.days().entrySet()) {
      Key key = new Key(account, segment.getKey());
      for (Map.Entry<Long, InputFile> day : listing.files(ServedTable.UNIQUES).byDay().entries()) {
        if (segment.getValue().contains(day.getKey())) {
          sketches(List.of(day.getValue()), key).forEach(union::add);
        }
      }
    }
    return union.result();
  }

  private List<VisitorSet> sketches(List<InputFile> file, Key key) throws IOException {
    Multiset<Key> segments =
        cache.get(
            "segments", file, () -> TableReader.segments(file), all -> KEY_BYTES * all.size());
    if (!segments.contains(key)) {
      return List.of();
    }
    return cache.get(
        key,
        file,
        () -> {
          List<VisitorSet> sets = new ArrayList<>();
          TableReader.sketches(file, key::equals, (same, set) -> sets.add(set));
          return sets;
        },
        sets -> sets.stream().mapToLong(VisitorSet::bytes).sum());
  }

  @Override
  public Map<String, Product> products(String account, List<String> ids) throws IOException {
    List<InputFile> files = listing.files(ServedTable.PRODUCTS).all();
    Map<Key, Product> catalogue =
        cache.get(
            "catalogue",
            files,
            () -> TableReader.catalogue(files),
            all -> PRODUCT_BYTES * all.size());
    Map<String, Product> found = new HashMap<>();
    ids.forEach(id -> found.computeIfAbsent(id, absent -> catalogue.get(new Key(account, id))));
    return found;
  }

  /** Sums are kept by month, so that a year takes little memory and a new run costs one month. */
  @Override
  public Optional<ProductTotals> totals(String account, String id, Range<Long> days)
      throws IOException {
    Map<LocalDate, List<InputFile>> months = new HashMap<>();
    listing
        .files(ServedTable.PRODUCT_STATS)
        .byDay()
        .forEach(
            (day, file) -> {
              if (days.contains(day)) {
                LocalDate month = LocalDate.ofEpochDay(day).withDayOfMonth(1);
                months.computeIfAbsent(month, absent -> new ArrayList<>()).add(file);
              }
            });
    List<ProductTotals> found = new ArrayList<>();
    for (List<InputFile> files : months.values()) {
      Map<Key, ProductTotals> month =
          cache.get(
              "totals", files, () -> TableReader.totals(files), all -> TOTALS_BYTES * all.size());
      Optional.ofNullable(month.get(new Key(account, id))).ifPresent(found::add);
    }
    return found.stream().reduce(ProductTotals::plus);
  }

  @Override
  public List<Neighbour> neighbours(String account, String id) throws IOException {
    List<InputFile> files = listing.files(ServedTable.RECOMMENDATIONS).all();
    Map<Key, List<Neighbour>> neighbours =
        cache.get(
            "neighbours",
            files,
            () -> TableReader.neighbours(files),
            all ->
                all.values().stream()
                    .mapToLong(list -> KEY_BYTES + NEIGHBOUR_BYTES * list.size())
                    .sum());
    return neighbours.getOrDefault(new Key(account, id), List.of());
  }
}
