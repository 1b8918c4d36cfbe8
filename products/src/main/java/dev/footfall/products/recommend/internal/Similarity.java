package dev.footfall.products.recommend.internal;

/**
 * The constants of the similarity measure, which docs/products.md sets out. They were chosen on the
 * latest sessions of the YooChoose training file.
 */
final class Similarity {
  /** The most clicks by which two products may be apart, so that a session costs its length. */
  static final int WINDOW = 10;

  /** The power of its popularity that a neighbour's weight is multiplied by. */
  static final double DAMPING = -0.25;

  /** The power of its popularity that a final score is multiplied by. */
  static final double FAVOUR = 0.2;

  /** How many neighbours a product keeps, unless more are asked for. */
  static final int NEIGHBOURS = 50;

  /** How many of a product's nearest neighbours lead on to theirs. */
  static final int STEPPING_STONES = 30;

  /** The weight of a way through a neighbour. */
  static final double SECOND_STEP = 4;

  private static final double STRONG_LINK = 8;
  private static final double BACKWARD = 0.7;
  private static final double DISTANCE_POWER = -1.5;
  private static final int WHOLE_WEIGHT = 1000;

  private Similarity() {}

  /**
   * What a session adds for a product so many clicks later, or earlier if negative. It is a whole
   * number, so that sums do not depend on the order in which a runner adds them.
   */
  static int weight(int distance) {
    double weight =
        StrictMath.pow(Math.abs(distance), DISTANCE_POWER) * (distance < 0 ? BACKWARD : 1);
    return distance == 0 ? 0 : (int) Math.round(WHOLE_WEIGHT * weight);
  }

  /** The score of a direct link. The square keeps strong ones ahead of second-hand ones. */
  static double direct(double share) {
    return share + STRONG_LINK * share * share;
  }
}
