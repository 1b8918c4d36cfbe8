package dev.footfall.uniques.internal;

import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;

/** A sketch of ids that is still growing. */
public final class SketchBuilder {
  private static final int LG_K = 16;

  private CpcSketch sketch = new CpcSketch(LG_K);

  public void add(String id) {
    sketch.update(id);
  }

  /** Adds the ids of a stored sketch. */
  public void merge(byte[] stored) {
    merge(CpcSketch.heapify(stored));
  }

  /** Adds the ids of another builder. */
  public void merge(SketchBuilder other) {
    merge(other.sketch);
  }

  private void merge(CpcSketch other) {
    CpcUnion union = new CpcUnion(LG_K);
    union.update(sketch);
    union.update(other);
    sketch = union.getResult();
  }

  /** The stored form. A union comes first, as otherwise the estimate depends on the ids' order. */
  public byte[] toBytes() {
    CpcUnion union = new CpcUnion(LG_K);
    union.update(sketch);
    return union.getResult().toByteArray();
  }
}
