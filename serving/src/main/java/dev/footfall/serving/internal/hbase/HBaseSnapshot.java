package dev.footfall.serving.internal.hbase;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.hbase.Layout.Family;
import dev.footfall.serving.internal.query.Query;
import dev.footfall.serving.internal.sketch.DamagedSketchException;
import dev.footfall.serving.internal.sketch.SetUnion;
import dev.footfall.serving.internal.sketch.SketchCells;
import dev.footfall.serving.internal.sketch.SketchMerger;
import dev.footfall.serving.internal.sketch.VisitorSet;
import dev.footfall.serving.internal.store.Neighbour;
import dev.footfall.serving.internal.store.Product;
import dev.footfall.serving.internal.store.ProductTotals;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;

/** The cells that one head names. */
final class HBaseSnapshot implements Snapshot {
  /** With no coprocessor, a month of large sketches is 33 MB. */
  private static final int MONTHS_AT_ONCE = 4;

  private final StoreTable table;
  private final Head head;
  private final Map<ServedTable, List<Column>> columns = new EnumMap<>(ServedTable.class);
  private final Map<ServedTable, Set<String>> accounts = new EnumMap<>(ServedTable.class);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Column(long day, byte[] name, Head.Part part) {}

  HBaseSnapshot(StoreTable table, Head head) {
    this.table = table;
    this.head = head;
    head.parts()
        .forEach(
            (name, part) -> {
              for (ServedTable served : ServedTable.values()) {
                if (Layout.isOf(served, name)) {
                  columns
                      .computeIfAbsent(served, absent -> new ArrayList<>())
                      .add(
                          new Column(
                              Layout.dayOf(name), Layout.column(name, part.generation()), part));
                  accounts
                      .computeIfAbsent(served, absent -> new HashSet<>())
                      .addAll(part.accounts());
                }
              }
            });
  }

  String headId() {
    return head.id();
  }

  @Override
  public int run() {
    return head.run();
  }

  @Override
  public boolean keepsCase() {
    return !head.isLowerCase();
  }

  @Override
  public boolean has(ServedTable served) {
    return columns.containsKey(served);
  }

  @Override
  public Set<String> accounts(ServedTable served) {
    return accounts.getOrDefault(served, Set.of());
  }

  @Override
  public VisitorSet visitors(String account, Query.Term term) throws IOException {
    Map<ByteBuffer, Get> months = new HashMap<>();
    for (Map.Entry<String, ImmutableRangeSet<Long>> segment : term.days().entrySet()) {
      for (Column column : columns(ServedTable.UNIQUES, segment.getValue())) {
        byte[] row = Layout.sketchRow(account, segment.getKey(), column.day());
        months
            .computeIfAbsent(ByteBuffer.wrap(row), absent -> new Get(row))
            .addColumn(Family.SKETCHES.label(), column.name())
            .setAttribute(SketchMerger.ATTRIBUTE, new byte[] {1});
      }
    }
    SetUnion union = new SetUnion();
    for (List<Get> some : Iterables.partition(months.values(), MONTHS_AT_ONCE)) {
      for (Result month : table.call(open -> open.get(some))) {
        for (Cell cell : cells(month)) {
          union.add(sketch(cell));
        }
      }
    }
    return union.result();
  }

  private VisitorSet sketch(Cell cell) {
    try {
      return SketchCells.decode(CellUtil.cloneValue(cell));
    } catch (DamagedSketchException e) {
      throw table.damaged("a day's sketch does not match its checksum", e);
    }
  }

  @Override
  public Map<String, Product> products(String account, List<String> ids) throws IOException {
    List<List<Product>> entries =
        read(ServedTable.PRODUCTS, Range.all(), account, ids, Product.class);
    Map<String, Product> found = new HashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      for (Product entry : entries.get(i)) {
        found.put(ids.get(i), entry);
      }
    }
    return found;
  }

  @Override
  public Optional<ProductTotals> totals(String account, String id, Range<Long> days)
      throws IOException {
    return read(ServedTable.PRODUCT_STATS, days, account, List.of(id), ProductTotals.class).stream()
        .flatMap(List::stream)
        .reduce(ProductTotals::plus);
  }

  @Override
  public List<Neighbour> neighbours(String account, String id) throws IOException {
    return read(ServedTable.RECOMMENDATIONS, Range.all(), account, List.of(id), Neighbour[].class)
        .stream()
        .flatMap(List::stream)
        .flatMap(Arrays::stream)
        .toList();
  }

  /** Each product's values on some days of a table; no lists at all if it has none of the days. */
  private <T> List<List<T>> read(
      ServedTable served, Range<Long> days, String account, List<String> ids, Class<T> type)
      throws IOException {
    List<Column> wanted = columns(served, ImmutableRangeSet.of(days));
    if (wanted.isEmpty()) {
      return List.of(); // A get with no columns would fetch them all.
    }
    List<Get> gets = ids.stream().map(id -> new Get(Family.PRODUCTS.row(account, id))).toList();
    gets.forEach(
        get -> wanted.forEach(column -> get.addColumn(Family.PRODUCTS.label(), column.name())));
    return Stream.of(table.<Result[]>call(open -> open.get(gets)))
        .map(row -> cells(row).stream().map(cell -> value(cell, type)).toList())
        .toList();
  }

  private <T> T value(Cell cell, Class<T> type) {
    try {
      return Json.MAPPER.readValue(CellUtil.cloneValue(cell), type);
    } catch (IOException e) {
      throw table.damaged("a product's cell cannot be read", e);
    }
  }

  /** A cell that has expired must not pass for one that never was. */
  private List<Column> columns(ServedTable served, ImmutableRangeSet<Long> days) {
    List<Column> wanted =
        columns.getOrDefault(served, List.of()).stream()
            .filter(column -> days.contains(column.day()))
            .toList();
    long now = System.currentTimeMillis();
    if (wanted.stream().anyMatch(column -> column.part().expires() <= now)) {
      throw new UnusableInputException(
          "The %s table at %s has outlived its time to live. Run publish again."
              .formatted(served.label(), table.address()));
    }
    return wanted;
  }

  private static List<Cell> cells(Result row) {
    return row.isEmpty() ? List.of() : row.listCells();
  }
}
