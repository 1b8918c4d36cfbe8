package dev.footfall.serving.internal.sketch;

import java.util.Arrays;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcWrapper;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.CompactSketch;
import org.apache.datasketches.theta.HashIterator;
import org.apache.datasketches.thetacommon.ThetaUtil;
import org.jspecify.annotations.Nullable;

/**
 * Some visitors, as sketches that are never changed. Region servers load this package, so it uses
 * nothing but DataSketches and HBase.
 *
 * @param cpc counts them, and their unions
 * @param theta a sample of their hashes, or all of them; null if a part of the set had none
 */
public record VisitorSet(CpcSketch cpc, @Nullable CompactSketch theta) {
  /** Of every CPC sketch. */
  public static final int LG_K = 16;

  /** Two sketches of one set are never this many standard deviations apart. */
  private static final int DISAGREEMENT = 12;

  /** Reads stored sketches, and checks each against itself and against the other. */
  public static VisitorSet read(byte[] cpc, byte @Nullable [] theta) throws DamagedSketchException {
    try {
      if (new CpcWrapper(cpc).getLgK() == LG_K) {
        VisitorSet set =
            new VisitorSet(
                CpcSketch.heapify(cpc),
                theta == null
                    ? null
                    : CompactSketch.heapify(Memory.wrap(theta), ThetaUtil.DEFAULT_UPDATE_SEED));
        if (set.cpc.validate() && Arrays.equals(set.cpc.toByteArray(), cpc) && set.isThetaSound()) {
          return set;
        }
      }
    } catch (RuntimeException | AssertionError e) {
      throw new DamagedSketchException(e);
    }
    throw new DamagedSketchException(null);
  }

  private boolean isThetaSound() {
    if (theta == null) {
      return true;
    }
    long last = 0;
    for (HashIterator hashes = theta.iterator(); hashes.next(); ) {
      if (hashes.get() <= last || hashes.get() >= theta.getThetaLong()) {
        return false;
      }
      last = theta.isOrdered() ? hashes.get() : 0;
    }
    double deviations =
        cpc.getUpperBound(1) - cpc.getEstimate() + theta.getUpperBound(1) - theta.getEstimate();
    return Math.abs(cpc.getEstimate() - theta.getEstimate()) <= DISAGREEMENT * (deviations + 1);
  }

  /** Whether it holds the hash of every visitor. */
  public boolean isExact() {
    return theta != null && !theta.isEstimationMode();
  }

  /** About how much of the heap it takes. */
  public int bytes() {
    int coupons = (int) Math.min(8 * cpc.getEstimate(), 1.5 * (1 << LG_K));
    return 300 + coupons + (theta == null ? 0 : theta.getCompactBytes());
  }
}
