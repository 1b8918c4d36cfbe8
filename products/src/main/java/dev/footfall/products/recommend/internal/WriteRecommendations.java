package dev.footfall.products.recommend.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.Gather;
import dev.footfall.folder.internal.Json;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.threads.internal.InOrder;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Ranks every product's neighbours into one file, so that a single rename replaces the table. The
 * work follows the number of products, and not of clicks.
 */
record WriteRecommendations(Export export, String plan, int top)
    implements Gather.Step<String, String> {
  private static final int PRODUCTS_AT_ONCE = 256;

  /** Each holds a score for every product, and more would only wait for the one that writes. */
  private static final int MOST_THREADS = 4;

  private static final List<Column> COLUMNS =
      List.of(
          ColumnType.TEXT.named("account"),
          ColumnType.TEXT.named("product_id"),
          ColumnType.TEXT.named("other_id"),
          ColumnType.DOUBLE.named("similarity"),
          ColumnType.INT.named("rank"));

  @Override
  public List<String> run(Iterable<String> neighbourFiles) throws IOException {
    Plan found = Plan.read(plan);
    ProductIndex index = ProductIndex.read(found.index());
    ThreadLocal<Recommender> recommenders =
        ThreadLocal.withInitial(new Recommender(index, neighbourFiles, top)::copy);
    String path = export.newPath();
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
    try (ParquetSink sink = new ParquetSink(path, COLUMNS)) {
      Lists lists = new Lists(index, sink);
      try (InOrder<List<List<Recommender.Choice>>> ranking =
          new InOrder<>(threads, some -> IOConsumer.forEach(some, lists::add))) {
        for (int from = 0; from < index.size(); from += PRODUCTS_AT_ONCE) {
          IntStream products =
              IntStream.range(from, Math.min(from + PRODUCTS_AT_ONCE, index.size()));
          ranking.start(() -> products.mapToObj(recommenders.get()::choose).toList());
        }
        ranking.finish();
      }
      return List.of(
          Json.write(
              new RecommendCounts(
                  path, found.sessions(), index.size(), lists.rows, lists.popular)));
    }
  }

  /** Writes each product's list, in the order of the index. */
  private static final class Lists {
    private final ProductIndex index;
    private final ParquetSink sink;
    private int product;
    private long rows;
    private long popular;

    Lists(ProductIndex index, ParquetSink sink) {
      this.index = index;
      this.sink = sink;
    }

    void add(List<Recommender.Choice> choices) throws IOException {
      byte[] account = index.get(product).account().getBytes(UTF_8);
      byte[] id = index.get(product++).id().getBytes(UTF_8);
      int rank = 0;
      for (Recommender.Choice choice : choices) {
        sink.bytes(account);
        sink.bytes(id);
        sink.text(index.get(choice.product()).id());
        sink.real(choice.similarity());
        sink.integer(++rank);
        sink.endRow();
        popular += choice.similarity() == 0 ? 1 : 0;
      }
      rows += rank;
    }
  }
}
