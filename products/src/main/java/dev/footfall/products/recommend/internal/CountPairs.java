package dev.footfall.products.recommend.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Weighs the pairs in a chunk's sessions. It sends one record for each product, with the summed
 * weights of all that were near it, so no pair crosses the shuffle alone.
 *
 * @param index the file of the {@link ProductIndex}
 */
record CountPairs(Chunk chunk, String index) implements Buckets.Task {
  private static final int[] WEIGHTS =
      IntStream.rangeClosed(-Similarity.WINDOW, Similarity.WINDOW)
          .map(Similarity::weight)
          .toArray();

  @Override
  public void fill(BucketWriter out) throws IOException {
    ProductIndex products = ProductIndex.read(index);
    Clicks clicks = new Clicks(chunk.read(products), products.size());
    Scores inSession = new Scores(products.size());
    Scores inAll = new Scores(products.size());
    Encoder record = new Encoder();
    for (int product = 0; product < products.size(); product++) {
      for (int at = clicks.first[product]; at != Clicks.NONE; at = clicks.next[at]) {
        weigh(clicks.products, at, -1, inSession);
        weigh(clicks.products, at, 1, inSession);
        if (!clicks.recursInSession.get(at)) {
          for (int i = 0; i < inSession.size(); i++) {
            inAll.add(inSession.product(i), inSession.of(inSession.product(i)));
          }
          inSession.clear();
        }
      }
      if (inAll.size() > 0) {
        record.clear();
        record.writeFixedLong((long) product << Integer.SIZE);
        for (int i = 0; i < inAll.size(); i++) {
          record.writeLong(inAll.product(i));
          record.writeLong((long) inAll.of(inAll.product(i)));
        }
        out.add(product, record);
        inAll.clear();
      }
    }
  }

  /** A pair counts once in a session, where it is closest. */
  private static void weigh(int[] clicks, int at, int direction, Scores inSession) {
    for (int step = direction; Math.abs(step) <= Similarity.WINDOW; step += direction) {
      if (at + step < 0 || clicks[at + step] == Chunk.END) {
        return;
      } else if (clicks[at + step] != clicks[at]) {
        inSession.raise(clicks[at + step], WEIGHTS[Similarity.WINDOW + step]);
      }
    }
  }

  /** Sessions, with each product's clicks linked in order. */
  private static final class Clicks {
    static final int NONE = Integer.MAX_VALUE;

    final int[] products;
    final int[] first;
    final int[] next;
    final BitSet recursInSession = new BitSet();

    Clicks(int[] products, int productCount) {
      this.products = products;
      this.first = new int[productCount];
      this.next = new int[products.length];
      Arrays.fill(first, NONE);
      int sessionEnd = products.length;
      for (int at = products.length - 1; at >= 0; at--) {
        if (products[at] == Chunk.END) {
          sessionEnd = at;
        } else {
          next[at] = first[products[at]];
          first[products[at]] = at;
          recursInSession.set(at, next[at] < sessionEnd);
        }
      }
    }
  }
}
