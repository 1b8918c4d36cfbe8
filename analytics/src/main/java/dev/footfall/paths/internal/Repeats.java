package dev.footfall.paths.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells which of a device's touches only repeat the one before, within the session gap. */
final class Repeats {
  private final long gap;
  private @Nullable Step latest;

  Repeats(long gap) {
    this.gap = gap;
  }

  /** Takes each touch in turn. */
  boolean isNew(Step touch) {
    Step before = latest;
    latest = touch;
    return before == null
        || !touch.content().source().equals(before.content().source())
        || !Objects.equals(touch.session(), before.session())
        || touch.time() - before.time() > gap;
  }
}
