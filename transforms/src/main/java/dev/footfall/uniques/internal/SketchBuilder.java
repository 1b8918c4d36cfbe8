package dev.footfall.uniques.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.CompactSketch;
import org.apache.datasketches.theta.SetOperation;
import org.apache.datasketches.theta.Union;
import org.jspecify.annotations.Nullable;

/** The sketches of a set of ids that is still growing. Their bytes depend on the set alone. */
public final class SketchBuilder {
  private static final int LG_K = 16;

  private final SketchSize size;
  private CpcSketch sketch = new CpcSketch(LG_K);
  private @Nullable Union theta;

  /** For the CPC sketch alone. */
  public SketchBuilder() {
    this.size = SketchSize.STANDARD;
  }

  /** For both sketches. */
  public SketchBuilder(SketchSize size) {
    this.size = size;
    this.theta = SetOperation.builder().setNominalEntries(size.entries()).buildUnion();
  }

  public void add(String id) {
    sketch.update(id);
    if (theta != null) {
      theta.update(id);
      if (size == SketchSize.STANDARD && sketch.getEstimate() > 2 * size.entries()) {
        theta = null; // It can never be exact again.
      }
    }
  }

  /** Adds the ids of a stored CPC sketch, which leaves no Theta sketch. */
  public void merge(byte[] stored) {
    merge(CpcSketch.heapify(stored), null);
  }

  /** Adds the ids of another builder. */
  public void merge(SketchBuilder other) {
    merge(other.sketch, other.keptTheta());
  }

  private void merge(CpcSketch other, @Nullable CompactSketch otherTheta) {
    CpcUnion union = new CpcUnion(LG_K);
    union.update(sketch);
    union.update(other);
    sketch = union.getResult();
    if (otherTheta == null) {
      theta = null;
    } else if (theta != null) {
      theta.union(otherTheta);
    }
  }

  /** The CPC sketch. A union comes first, as otherwise the estimate depends on the ids' order. */
  public byte[] toBytes() {
    CpcUnion union = new CpcUnion(LG_K);
    union.update(sketch);
    return union.getResult().toByteArray();
  }

  /** The compact Theta sketch, if the size keeps one of this set. */
  public byte @Nullable [] thetaBytes() {
    CompactSketch kept = keptTheta();
    return kept == null ? null : kept.toByteArray();
  }

  private @Nullable CompactSketch keptTheta() {
    CompactSketch result = theta == null ? null : theta.getResult();
    return result == null || (size == SketchSize.STANDARD && result.isEstimationMode())
        ? null
        : result;
  }

  public void encode(Encoder out) {
    out.writeString(size.name());
    out.writeBytes(toBytes());
    out.writeBytes(requireNonNullElse(thetaBytes(), new byte[0]));
  }

  /** Reads what {@link #encode} wrote. */
  public static SketchBuilder decode(Decoder in) {
    SketchBuilder builder = new SketchBuilder(SketchSize.valueOf(in.readString()));
    builder.sketch = CpcSketch.heapify(in.readBytes());
    byte[] stored = in.readBytes();
    if (stored.length == 0) {
      builder.theta = null;
    } else {
      requireNonNull(builder.theta).union(Memory.wrap(stored));
    }
    return builder;
  }
}
