package dev.footfall.paths.internal;

import java.util.Arrays;

/** Conversions and their revenue, for each of some numbered things. */
final class Amounts {
  private double[] pairs = new double[0];

  void add(int number, double conversions, double revenue) {
    if (2 * number >= pairs.length) {
      pairs = Arrays.copyOf(pairs, 4 * number + 2);
    }
    pairs[2 * number] += conversions;
    pairs[2 * number + 1] += revenue;
  }

  double conversions(int number) {
    return 2 * number < pairs.length ? pairs[2 * number] : 0;
  }

  double revenue(int number) {
    return 2 * number < pairs.length ? pairs[2 * number + 1] : 0;
  }

  /** The sums of all, under the number 0. */
  Amounts total() {
    Amounts total = new Amounts();
    for (int number = 0; 2 * number < pairs.length; number++) {
      total.add(0, conversions(number), revenue(number));
    }
    return total;
  }

  /** Another's totals, shared in the proportions of these. */
  Amounts shareOut(Amounts other) {
    Amounts whole = other.total();
    Amounts own = total();
    Amounts shares = new Amounts();
    for (int number = 0; 2 * number < pairs.length; number++) {
      shares.add(
          number,
          share(conversions(number), own.conversions(0)) * whole.conversions(0),
          share(revenue(number), own.revenue(0)) * whole.revenue(0));
    }
    return shares;
  }

  private static double share(double part, double whole) {
    return whole == 0 ? 0 : part / whole;
  }
}
