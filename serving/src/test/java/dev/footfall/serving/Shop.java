package dev.footfall.serving;

import static dev.footfall.parquet.internal.ColumnType.BOOLEAN;
import static dev.footfall.parquet.internal.ColumnType.DECIMAL;
import static dev.footfall.parquet.internal.ColumnType.DOUBLE;
import static dev.footfall.parquet.internal.ColumnType.INT;
import static dev.footfall.parquet.internal.ColumnType.TEXT;

import dev.footfall.export.internal.Export;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.serving.internal.store.Product;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An output folder with two accounts, whose figures are easy to work out, and its inputs. */
record Shop(Path folder) {
  static final String HEADER =
      "account,visitor_id,event_time,kind,campaign,product_id,cost,order_id,quantity,revenue\n";

  /** Each day, ten visitors come of whom five are new, and some see and click an ad for a mug. */
  static String day(int number) {
    String date = LocalDate.of(2026, 3, 30).plusDays(number).toString();
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < 10; i++) {
      String start = "shop,v%d,%sT1%d".formatted(5 * number + i, date, i % 3);
      rows.append(start + ":30:00Z,product_view,," + (i < 6 ? "mug" : "tea") + ",,,,\n");
      rows.append(i < 8 ? start + ":00:00Z,impression,spring,mug,0.01,,,\n" : "");
      rows.append(i < 2 ? start + ":10:00Z,click,spring,mug,0.46,,,\n" : "");
      rows.append(i < 1 ? start + ":40:00Z,conversion,,mug,,o" + number + ",2,25\n" : "");
    }
    return rows + "blog,reader," + date + "T09:00:00Z,page_view,,,,,,\n";
  }

  Path tables() {
    return folder.resolve("tables");
  }

  String input() {
    return "--input=" + tables();
  }

  /** Analyzes some days, from 30 March, as one run. */
  Shop analyze(int first, int count) throws IOException {
    return analyze(first, count, "--buckets=1");
  }

  Shop analyze(int first, int count, String flag) throws IOException {
    String rows =
        IntStream.range(first, first + count).mapToObj(Shop::day).collect(Collectors.joining());
    Path file = Files.writeString(folder.resolve("from-" + first + ".csv"), HEADER + rows);
    Commands.succeed(
        "analyze",
        "--input=" + file,
        "--output=" + tables(),
        flag,
        "--tables=events,sessions,conversions,items,daily,uniques,product_stats");
    return this;
  }

  /**
   * Gives it a mug, and neighbours of which tea is out of stock and spoon is not in the catalogue.
   */
  Shop stock() throws IOException {
    writeCatalogue(
        tables(),
        Map.of(
            "mug", entry("Mug", "12.50", true),
            "tea", entry("Tea", "4", false),
            "pot", entry("Pot", "1200", true),
            "tray", entry("Tray", "9.99", true)));
    writeNeighbours(tables(), Map.of("mug", List.of("tea", "pot", "spoon", "tray")));
    return this;
  }

  static Product entry(String name, String price, boolean inStock) {
    String url = "http://127.0.0.1/" + name;
    return new Product(url, name, "A fine " + name, null, new BigDecimal(price), "GBP", inStock);
  }

  static void writeCatalogue(Path folder, Map<String, Product> products) throws IOException {
    List<Column> columns = new ArrayList<>();
    Stream.of("account", "product_id", "url", "name", "description", "image", "currency")
        .forEach(name -> columns.add(TEXT.named(name)));
    columns.addAll(List.of(DECIMAL.named("price"), BOOLEAN.named("in_stock")));
    export(
        folder,
        "products",
        columns,
        out ->
            products.forEach(
                (id, it) -> {
                  Stream.of(
                          "shop",
                          id,
                          it.url(),
                          it.name(),
                          it.description(),
                          it.image(),
                          it.currency())
                      .forEach(out::text);
                  out.decimal(it.price());
                  out.flag(it.inStock());
                  out.endRow();
                }));
  }

  static void writeNeighbours(Path folder, Map<String, List<String>> neighbours)
      throws IOException {
    export(
        folder,
        "recommendations",
        List.of(
            TEXT.named("account"),
            TEXT.named("product_id"),
            TEXT.named("other_id"),
            DOUBLE.named("similarity"),
            INT.named("rank")),
        out ->
            neighbours.forEach(
                (id, others) -> {
                  for (int rank = others.size(); rank > 0; rank--) {
                    Stream.of("shop", id, others.get(rank - 1)).forEach(out::text);
                    out.real(Math.scalb(1.0, -rank));
                    out.integer(rank);
                    out.endRow();
                  }
                }));
  }

  private static void export(Path folder, String table, List<Column> columns, Consumer<Cells> rows)
      throws IOException {
    Export export = Export.begin(folder.resolve(table).toString(), table);
    String path = export.newPath();
    try (ParquetSink out = new ParquetSink(path, columns)) {
      rows.accept(out);
    }
    export.publish(List.of(new Export.Part(path, 0, "", "parquet")));
  }
}
