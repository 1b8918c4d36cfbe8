package dev.footfall.products.recommend.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;

/** Numbers every product, in the order of account and id, and knows how popular each is. */
final class ProductIndex {
  static final int MOST_PRODUCTS = 10_000_000;

  private final List<Product> products;
  private final long[] sessions;

  private ProductIndex(List<Product> products, long[] sessions) {
    this.products = products;
    this.sessions = sessions;
  }

  /** Sessions that are held out name their products, and add nothing to their popularity. */
  static ProductIndex of(List<Chunk> chunks) throws IOException {
    Object2LongOpenHashMap<Product> counts = new Object2LongOpenHashMap<>();
    for (Chunk chunk : chunks) {
      chunk.forEachProduct((product, count) -> counts.addTo(product, chunk.heldOut() ? 0 : count));
      if (counts.size() > MOST_PRODUCTS) {
        throw new UnusableInputException(
            "The events name over 10 million products, which is the limit. Check that product_id is the right column in analyze.");
      }
    }
    List<Product> products = counts.keySet().stream().sorted().toList();
    return new ProductIndex(products, products.stream().mapToLong(counts::getLong).toArray());
  }

  static ProductIndex read(String path) throws IOException {
    Decoder in = new Decoder(Storage.of(path).read(path));
    List<Product> products = in.readList(Product::decode);
    return new ProductIndex(
        products, LongStream.generate(in::readLong).limit(products.size()).toArray());
  }

  void write(String path) throws IOException {
    Encoder out = new Encoder();
    out.writeList(products, product -> product.encode(out));
    Arrays.stream(sessions).forEach(out::writeLong);
    Storage.of(path).write(path, out.toByteArray());
  }

  int size() {
    return products.size();
  }

  Product get(int number) {
    return products.get(number);
  }

  int numberOf(Product product) {
    return Collections.binarySearch(products, product);
  }

  /** How many sessions have a product. */
  long sessions(int number) {
    return sessions[number];
  }

  /** Each product's sessions, plus one, to a power. */
  double[] popularity(double power) {
    return Arrays.stream(sessions)
        .mapToDouble(count -> StrictMath.pow(count + 1.0, power))
        .toArray();
  }
}
