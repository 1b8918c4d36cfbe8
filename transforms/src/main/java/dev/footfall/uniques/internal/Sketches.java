package dev.footfall.uniques.internal;

import static java.util.Objects.requireNonNull;

import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.CompactSketch;
import org.apache.datasketches.theta.SetOperation;
import org.apache.datasketches.theta.Union;
import org.jspecify.annotations.Nullable;

/** A set's CPC sketch, and its Theta sketch while it has one. They take over a kilobyte. */
final class Sketches {
  private static final int LG_K = 16;

  private final SketchSize size;
  private CpcSketch sketch = new CpcSketch(LG_K);
  private @Nullable Union theta;

  Sketches(SketchSize size, boolean hasTheta) {
    this.size = size;
    this.theta =
        hasTheta ? SetOperation.builder().setNominalEntries(size.entries()).buildUnion() : null;
  }

  /** From their stored forms. */
  Sketches(SketchSize size, byte[] cpc, byte @Nullable [] storedTheta) {
    this(size, storedTheta != null);
    sketch = CpcSketch.heapify(cpc);
    if (storedTheta != null) {
      requireNonNull(theta).union(Memory.wrap(storedTheta));
    }
  }

  void add(String id) {
    sketch.update(id);
    if (theta != null) {
      theta.update(id);
      if (size == SketchSize.STANDARD && sketch.getEstimate() > 2 * size.entries()) {
        theta = null; // It can never be exact again.
      }
    }
  }

  void merge(Sketches other) {
    CpcUnion union = new CpcUnion(LG_K);
    union.update(sketch);
    union.update(other.sketch);
    sketch = union.getResult();
    CompactSketch otherTheta = other.keptTheta();
    if (otherTheta == null) {
      theta = null;
    } else if (theta != null) {
      theta.union(otherTheta);
    }
  }

  double estimate() {
    return sketch.getEstimate();
  }

  /** A union comes first, as otherwise the estimate depends on the ids' order. */
  byte[] cpcBytes() {
    CpcUnion union = new CpcUnion(LG_K);
    union.update(sketch);
    return union.getResult().toByteArray();
  }

  byte @Nullable [] thetaBytes() {
    CompactSketch kept = keptTheta();
    return kept == null ? null : kept.toByteArray();
  }

  private @Nullable CompactSketch keptTheta() {
    CompactSketch result = theta == null ? null : theta.getResult();
    return result == null || (size == SketchSize.STANDARD && result.isEstimationMode())
        ? null
        : result;
  }
}
