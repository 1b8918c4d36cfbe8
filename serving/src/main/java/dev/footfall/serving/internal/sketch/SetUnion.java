package dev.footfall.serving.internal.sketch;

import java.util.List;
import org.apache.datasketches.cpc.CpcUnion;
import org.apache.datasketches.theta.CompactSketch;
import org.apache.datasketches.theta.SetOperation;
import org.apache.datasketches.theta.Union;
import org.jspecify.annotations.Nullable;

/** Merges sets. The result does not depend on their order, or on which were merged beforehand. */
public final class SetUnion {
  /** As many hashes as a large sketch keeps. A union of exact sets stays exact up to this size. */
  private static final int MOST_HASHES = 131_072;

  private final CpcUnion cpc = new CpcUnion(VisitorSet.LG_K);
  private @Nullable Union theta = ofHashes();

  /** The union of samples of hashes. */
  public static CompactSketch of(List<CompactSketch> samples) {
    Union union = ofHashes();
    samples.forEach(union::union);
    return union.getResult();
  }

  private static Union ofHashes() {
    return SetOperation.builder().setNominalEntries(MOST_HASHES).buildUnion();
  }

  public void add(VisitorSet set) {
    cpc.update(set.cpc());
    if (set.theta() == null) {
      theta = null;
    } else if (theta != null) {
      theta.union(set.theta());
    }
  }

  public VisitorSet result() {
    return new VisitorSet(cpc.getResult(), theta == null ? null : theta.getResult());
  }
}
