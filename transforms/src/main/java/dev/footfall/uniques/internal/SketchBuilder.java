package dev.footfall.uniques.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sketches of a set of ids that is still growing. Their bytes depend on the set alone.
 *
 * <p>A day may have a set for each of very many campaigns, most of them tiny. So a small set is
 * held as its stored bytes and the ids that came since, and only a large one has live sketches.
 */
public final class SketchBuilder {
  private static final int MOST_OF_A_SMALL_SET = 16;

  private final SketchSize size;
  private @Nullable Sketches live;
  private byte @Nullable [] cpc;
  private byte @Nullable [] theta;
  private List<String> ids = List.of();

  /** For the CPC sketch alone. */
  public SketchBuilder() {
    this.size = SketchSize.STANDARD;
    this.live = new Sketches(size, /* hasTheta= */ false);
  }

  /** For both sketches. */
  public SketchBuilder(SketchSize size) {
    this.size = size;
  }

  public void add(String id) {
    if (live == null && ids.size() == MOST_OF_A_SMALL_SET) {
      hold(sketches(), /* isSmall= */ false);
    }
    if (live != null) {
      live.add(id);
    } else if (!ids.contains(id)) {
      ids = ids.isEmpty() ? new ArrayList<>(1) : ids;
      ids.add(id);
    }
  }

  /** Adds the ids of a stored CPC sketch, which leaves no Theta sketch. */
  public void merge(byte[] stored) {
    merge(new Sketches(size, stored, null));
  }

  /** Adds the ids of another builder. */
  public void merge(SketchBuilder other) {
    merge(other.sketches());
  }

  private void merge(Sketches other) {
    Sketches both = sketches();
    both.merge(other);
    hold(both, both.estimate() <= MOST_OF_A_SMALL_SET);
  }

  /** The CPC sketch. */
  public byte[] toBytes() {
    storeIds();
    return live != null ? live.cpcBytes() : requireNonNull(cpc);
  }

  /** The compact Theta sketch, if the size keeps one of this set. */
  public byte @Nullable [] thetaBytes() {
    storeIds();
    return live != null ? live.thetaBytes() : theta;
  }

  public void encode(Encoder out) {
    out.writeString(size.name());
    out.writeBytes(toBytes());
    out.writeBytes(requireNonNullElse(thetaBytes(), new byte[0]));
  }

  /** Reads what {@link #encode} wrote. */
  public static SketchBuilder decode(Decoder in) {
    SketchBuilder builder = new SketchBuilder(SketchSize.valueOf(in.readString()));
    builder.cpc = in.readBytes();
    byte[] stored = in.readBytes();
    builder.theta = stored.length == 0 ? null : stored;
    return builder;
  }

  private void storeIds() {
    if (live == null && (cpc == null || !ids.isEmpty())) {
      hold(sketches(), /* isSmall= */ true);
    }
  }

  /** The live sketches, which for a small set are made afresh. */
  private Sketches sketches() {
    if (live != null) {
      return live;
    }
    Sketches made =
        cpc == null ? new Sketches(size, /* hasTheta= */ true) : new Sketches(size, cpc, theta);
    ids.forEach(made::add);
    return made;
  }

  private void hold(Sketches all, boolean isSmall) {
    live = isSmall ? null : all;
    cpc = isSmall ? all.cpcBytes() : null;
    theta = isSmall ? all.thetaBytes() : null;
    ids = List.of();
  }
}
