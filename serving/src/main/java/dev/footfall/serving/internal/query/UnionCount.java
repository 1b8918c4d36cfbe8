package dev.footfall.serving.internal.query;

import dev.footfall.serving.internal.sketch.VisitorSet;

/**
 * The size of a union, and a model of its error. A CPC sketch is a grid of bits. A visitor sets
 * one: in any row, and in column j with a chance of 2^-(j+1). The estimate is the number of
 * visitors that would set as many bits on average.
 */
final class UnionCount {
  private static final int ROWS = 1 << VisitorSet.LG_K;

  /** Enough for a trillion visitors. */
  private static final int COLUMNS = 44;

  final double size;
  private final boolean exact;

  /** For each column, the chance that a bit is still clear. */
  private final double[] clear = new double[COLUMNS];

  /** The chance that one more visitor sets a clear bit. */
  private final double slope;

  UnionCount(double size, boolean exact) {
    this.size = size;
    this.exact = exact;
    double sum = 0;
    for (int column = 0; column < COLUMNS; column++) {
      double chance = Math.scalb(1.0, -(column + 1));
      clear[column] = Math.exp(-size * chance / ROWS);
      sum += chance * clear[column];
    }
    this.slope = sum;
  }

  /** How many new visitors go unnoticed, on average, before one moves the estimate. */
  double visitorsPerStep() {
    return exact ? 0 : 1 / slope - 1;
  }

  /** Of this estimate and another, given the union of the two. */
  double covariance(UnionCount other, UnionCount both) {
    if (exact || other.exact) {
      return 0;
    }
    double ofBits = 0;
    for (int column = 0; column < COLUMNS; column++) {
      ofBits += ROWS * (both.clear[column] - clear[column] * other.clear[column]);
    }
    // Bits are independent only if the sizes are Poisson. They are fixed, so that part comes off.
    double shared = size + other.size - both.size;
    return ofBits / (slope * other.slope) - shared;
  }
}
