package dev.footfall.products.recommend.internal;

/**
 * How well the earlier sessions foretell each next product in the later ones.
 *
 * @param cutoff when the later ones begin, in microseconds
 * @param steps how often a later session went from one product to another
 */
public record Evaluation(long cutoff, long steps, Result similar, Result popular) {
  /** How far down a list a hit may be. */
  public static final int DEPTH = 20;

  /**
   * The marks of one ranking.
   *
   * @param hitRate the share of steps whose next product was in the list
   * @param meanReciprocalRank the mean of one over its rank, or of 0 where it was not
   */
  public record Result(double hitRate, double meanReciprocalRank) {
    /** From how many steps hit at each rank, from the first. */
    static Result of(long[] hitsByRank, long steps) {
      double hits = 0;
      double reciprocals = 0;
      for (int i = 0; i < hitsByRank.length; i++) {
        hits += (double) hitsByRank[i];
        reciprocals += hitsByRank[i] / (i + 1.0);
      }
      return steps == 0 ? new Result(0, 0) : new Result(hits / steps, reciprocals / steps);
    }
  }
}
