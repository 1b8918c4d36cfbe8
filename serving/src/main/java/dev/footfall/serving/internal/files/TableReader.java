package dev.footfall.serving.internal.files;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Multiset;
import dev.footfall.serving.internal.sketch.DamagedSketchException;
import dev.footfall.serving.internal.sketch.VisitorSet;
import dev.footfall.serving.internal.store.Neighbour;
import dev.footfall.serving.internal.store.Product;
import dev.footfall.serving.internal.store.ProductTotals;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOBiConsumer;

/** Reads the served tables' files; {@link ChangedException} if they are replaced meanwhile. */
public final class TableReader {
  private static final List<String> TOTALS =
      List.of(
          "product_id",
          "views",
          "impressions",
          "clicks",
          "cost",
          "conversions",
          "units",
          "revenue");
  private static final List<String> CATALOGUE =
      List.of("product_id", "url", "name", "description", "image", "price", "currency", "in_stock");
  private static final List<String> NEIGHBOURS =
      List.of("product_id", "other_id", "similarity", "rank");

  private TableReader() {}

  /** The accounts of any table's files. */
  static Set<String> accounts(List<InputFile> files) throws IOException {
    Set<String> accounts = new HashSet<>();
    Row.forEach(files, List.of(), row -> accounts.add(row.account()));
    return accounts;
  }

  /** How many rows each segment has. */
  public static Multiset<Key> segments(List<InputFile> files) throws IOException {
    Multiset<Key> segments = HashMultiset.create();
    Row.forEach(files, List.of("segment"), row -> segments.add(row.key("segment")));
    return segments;
  }

  /** Shows the sketches of the segments that are wanted. Other tools may write no {@code theta}. */
  public static void sketches(
      List<InputFile> files, Predicate<Key> isWanted, IOBiConsumer<Key, VisitorSet> handler)
      throws IOException {
    Row.forEach(
        files,
        List.of("segment", "sketch", "theta?"),
        row -> {
          Key key = row.key("segment");
          if (isWanted.test(key)) {
            handler.accept(key, sketch(row));
          }
        });
  }

  private static VisitorSet sketch(Row row) {
    try {
      return VisitorSet.read(
          requireNonNullElse(row.bytes("sketch"), new byte[0]), row.bytes("theta"));
    } catch (DamagedSketchException e) {
      throw row.damaged("its sketch cannot be read");
    }
  }

  /** Each product's sums. */
  public static Map<Key, ProductTotals> totals(List<InputFile> files) throws IOException {
    Map<Key, ProductTotals> totals = new HashMap<>();
    Row.forEach(
        files,
        TOTALS,
        row ->
            totals.merge(
                row.key("product_id"),
                new ProductTotals(
                    row.number("views").longValue(),
                    row.number("impressions").longValue(),
                    row.number("clicks").longValue(),
                    row.number("cost"),
                    row.number("conversions").longValue(),
                    row.number("units"),
                    row.number("revenue")),
                ProductTotals::plus));
    return totals;
  }

  /** The catalogue. Of several entries with one id, the first counts. */
  public static Map<Key, Product> catalogue(List<InputFile> files) throws IOException {
    Map<Key, Product> catalogue = new HashMap<>();
    Row.forEach(
        files,
        CATALOGUE,
        row ->
            catalogue.putIfAbsent(
                row.key("product_id"),
                new Product(
                    row.text("url"),
                    row.text("name"),
                    row.text("description"),
                    row.text("image"),
                    row.value("price", BigDecimal.class),
                    row.text("currency"),
                    row.value("in_stock", Boolean.class))));
    return catalogue;
  }

  /** Each product's neighbours, best first. */
  public static Map<Key, List<Neighbour>> neighbours(List<InputFile> files) throws IOException {
    Map<Key, List<Neighbour>> neighbours = new HashMap<>();
    Interner<String> ids = Interners.newStrongInterner();
    Row.forEach(
        files,
        NEIGHBOURS,
        row ->
            neighbours
                .computeIfAbsent(row.key("product_id"), key -> new ArrayList<>())
                .add(
                    new Neighbour(
                        ids.intern(row.name("other_id")),
                        row.number("similarity").doubleValue(),
                        row.number("rank").intValue())));
    neighbours.values().forEach(list -> list.sort(Comparator.comparingInt(Neighbour::rank)));
    return neighbours;
  }
}
