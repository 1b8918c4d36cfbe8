package dev.footfall.products.recommend.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.Gather;
import dev.footfall.folder.internal.Json;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import java.io.IOException;
import java.util.List;

/**
 * Ranks every product's neighbours into one file, so that a single rename replaces the table. The
 * work follows the number of products, and not of clicks.
 */
record WriteRecommendations(Export export, String plan, int top)
    implements Gather.Step<String, String> {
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
    Recommender recommender = new Recommender(index, neighbourFiles, top);
    String path = export.newPath();
    long rows = 0;
    long popular = 0;
    try (ParquetSink sink = new ParquetSink(path, COLUMNS)) {
      for (int product = 0; product < index.size(); product++) {
        byte[] account = index.get(product).account().getBytes(UTF_8);
        byte[] id = index.get(product).id().getBytes(UTF_8);
        int rank = 0;
        for (Recommender.Choice choice : recommender.choose(product)) {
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
    return List.of(
        Json.write(new RecommendCounts(path, found.sessions(), index.size(), rows, popular)));
  }
}
