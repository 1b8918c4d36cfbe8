package dev.footfall.serving.internal.query;

import dev.footfall.serving.internal.query.Query.Operator;
import dev.footfall.serving.internal.sketch.VisitorSet;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.theta.CompactSketch;
import org.apache.datasketches.thetacommon.BoundsOnRatiosInThetaSketchedSets;

/** How many visitors a set has, and a 95% interval. All three are equal if the count is exact. */
public record Estimate(long size, long low, long high) {
  private static final int DEVIATIONS = 2;

  /** Rounds the bounds outwards. */
  static Estimate of(double size, double low, double high) {
    return new Estimate(
        Math.max(0, Math.round(size)),
        Math.max(0, (long) Math.floor(low)),
        Math.max(0, (long) Math.ceil(high)));
  }

  static Estimate of(VisitorSet set) {
    return set.theta() == null ? of(set.cpc()) : of(set.theta());
  }

  static Estimate of(CpcSketch sketch) {
    return of(
        sketch.getEstimate(), sketch.getLowerBound(DEVIATIONS), sketch.getUpperBound(DEVIATIONS));
  }

  static Estimate of(CompactSketch sample) {
    return of(
        sample.getEstimate(), sample.getLowerBound(DEVIATIONS), sample.getUpperBound(DEVIATIONS));
  }

  /** A sampled part of a set whose size is known, which leaves only its share in doubt. */
  static Estimate ofPart(CompactSketch part, CompactSketch whole) {
    double size = whole.getEstimate();
    return of(
        size * BoundsOnRatiosInThetaSketchedSets.getEstimateOfBoverA(whole, part),
        size * BoundsOnRatiosInThetaSketchedSets.getLowerBoundForBoverA(whole, part),
        size * BoundsOnRatiosInThetaSketchedSets.getUpperBoundForBoverA(whole, part));
  }

  /** All that follows for a join from its sides, and from a count that holds both. */
  static Estimate between(Operator operator, Estimate left, Estimate right, Estimate all) {
    long low =
        switch (operator) {
          case AND -> Math.max(0, left.low + right.low - all.high);
          case OR -> Math.max(left.low, right.low);
          case MINUS -> Math.max(0, left.low - right.high);
        };
    long high =
        switch (operator) {
          case AND -> Math.min(left.high, right.high);
          case OR -> Math.min(all.high, left.high + right.high);
          case MINUS -> Math.min(left.high, all.high - right.low);
        };
    return new Estimate((low + high) / 2, low, high);
  }

  /** Keeps the estimate of a join within what the estimates of its sides allow. */
  Estimate within(Operator operator, Estimate left, Estimate right) {
    long least =
        switch (operator) {
          case AND -> 0;
          case OR -> Math.max(left.size, right.size);
          case MINUS -> Math.max(0, left.size - right.size);
        };
    long most = most(operator, left.size, right.size);
    long clamped = Math.max(least, Math.min(most, size));
    long ceiling = Math.min(high, most(operator, left.high, right.high));
    return new Estimate(clamped, Math.min(low, clamped), Math.max(ceiling, clamped));
  }

  private static long most(Operator operator, long left, long right) {
    return switch (operator) {
      case AND -> Math.min(left, right);
      case OR -> left + right;
      case MINUS -> left;
    };
  }
}
