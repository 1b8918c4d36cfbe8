package dev.footfall.products.recommend.internal;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;

/** Sums for a few of many products, which cost only as much as the few to read and clear. */
final class Scores {
  private final double[] sums;
  private final IntArrayList scored = new IntArrayList();

  Scores(int products) {
    this.sums = new double[products];
  }

  /** Adds an amount above zero. */
  void add(int product, double amount) {
    if (sums[product] == 0) {
      scored.add(product);
    }
    sums[product] += amount;
  }

  /** Raises a product's score to an amount above zero, if it is lower. */
  void raise(int product, double amount) {
    if (amount > sums[product]) {
      add(product, amount - sums[product]);
    }
  }

  /** Multiplies each product's score by its factor. */
  void scale(double[] factors) {
    for (int i = 0; i < size(); i++) {
      sums[product(i)] *= factors[product(i)];
    }
  }

  /** How many products have a score. */
  int size() {
    return scored.size();
  }

  /** One of the products that have a score. */
  int product(int place) {
    return scored.getInt(place);
  }

  double of(int product) {
    return sums[product];
  }

  /** The products with the highest scores, best first. A tie goes to the smaller number. */
  int[] best(int most) {
    IntComparator worstFirst =
        (a, b) -> sums[a] == sums[b] ? Integer.compare(b, a) : Double.compare(sums[a], sums[b]);
    IntHeapPriorityQueue kept = new IntHeapPriorityQueue(Math.min(most, size()), worstFirst);
    for (int i = 0; i < size(); i++) {
      if (kept.size() < most) {
        kept.enqueue(product(i));
      } else if (worstFirst.compare(product(i), kept.firstInt()) > 0) {
        kept.dequeueInt();
        kept.enqueue(product(i));
      }
    }
    int[] best = new int[kept.size()];
    for (int i = best.length - 1; i >= 0; i--) {
      best[i] = kept.dequeueInt();
    }
    return best;
  }

  void clear() {
    for (int i = 0; i < size(); i++) {
      sums[product(i)] = 0;
    }
    scored.clear();
  }
}
