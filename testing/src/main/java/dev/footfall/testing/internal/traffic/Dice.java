package dev.footfall.testing.internal.traffic;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  double fraction() {
    return random.nextDouble();
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  long bits() {
    return random.nextLong();
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Picks early choices far more often than late ones. */
  <T> T pickPopular(List<T> choices) {
    double fraction = fraction();
    return choices.get((int) (fraction * fraction * choices.size()));
  }
}
