package dev.footfall.products.recommend.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.export.internal.Export;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;

/**
 * Adds up each product's weights, and stages its nearest neighbours. It reports the file's path.
 */
record KeepNearest(Export export, String plan, int most) implements Buckets.Job {
  @Override
  public String drain(int bucket, RecordCursor sorted) throws IOException {
    ProductIndex index = ProductIndex.read(Plan.read(plan).index());
    double[] damping = index.popularity(Similarity.DAMPING);
    Scores weights = new Scores(index.size());
    Encoder out = new Encoder();
    int current = 0;
    while (sorted.next()) {
      if (sorted.length() == 0) {
        continue;
      }
      Decoder record = sorted.decoder();
      int product = (int) (record.readFixedLong() >>> Integer.SIZE);
      if (product != current) {
        keep(current, weights, damping, out);
        current = product;
      }
      while (record.position() < sorted.offset() + sorted.length()) {
        weights.add(record.readInt(), (double) record.readLong());
      }
    }
    keep(current, weights, damping, out);
    String path = export.newPath();
    Storage.of(path).write(path, out.toByteArray());
    return path;
  }

  private void keep(int product, Scores weights, double[] damping, Encoder out) {
    if (weights.size() > 0) {
      weights.scale(damping);
      out.writeLong(product);
      Neighbours.nearest(weights, most).encode(out);
      weights.clear();
    }
  }
}
