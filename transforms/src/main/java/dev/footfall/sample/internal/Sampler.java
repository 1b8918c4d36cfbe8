package dev.footfall.sample.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Visitor;
import java.io.Serializable;

/** Chooses a share of visitors by their ids. */
public record Sampler(double share) implements Serializable {
  public Sampler {
    checkArgument(share > 0 && share <= 1, "share must be above 0 and at most 1, not %s", share);
  }

  /** Whether the visitor with this {@link Visitor#key} is in the sample. */
  public boolean keeps(String key) {
    // The hash's top 53 bits, as a fraction of 1, so that no share is rounded.
    return share == 1 || (Hashes.of(key) >>> 11) * 0x1p-53 < share;
  }
}
