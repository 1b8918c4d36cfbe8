package dev.footfall.funnel.internal;

import dev.footfall.fold.Fold;
import dev.footfall.trail.internal.Moment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the furthest attempt of one trail after another, and of those as far the earliest. */
public final class Furthest {
  private final Attempts attempts;
  private @Nullable Climb best;
  private long latestStart;

  public Furthest(int steps, long window) {
    this.attempts = new Attempts(steps, window, this::weigh);
  }

  /** Among those that begin from one local epoch day to another; null if none does. */
  public @Nullable Climb of(List<Moment> trail, long from, long to) {
    best = null;
    latestStart = Long.MIN_VALUE;
    for (Moment moment : trail) {
      attempts.add(moment, moment.day() >= from && moment.day() <= to);
    }
    attempts.advanceTo(Fold.END);
    return best;
  }

  /** When the last trail's latest attempt began. */
  public long latestStart() {
    return latestStart;
  }

  private void weigh(Climb climb) {
    latestStart = Math.max(latestStart, climb.timeOf(0));
    if (best == null || climb.reached() > best.reached()) {
      best = climb;
    }
  }
}
