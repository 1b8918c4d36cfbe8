package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.internal.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * The outline of a visit, which a source turns into rows.
 *
 * @param steps how many pages, links and orders it has
 * @param paceMillis the time from step to step, or 0 for a person's uneven pace
 * @param line what it must order or amend, or null to leave buying to chance
 */
record Visit(
    long visitor,
    boolean loyal,
    int number,
    long startMillis,
    int steps,
    long paceMillis,
    AmendedOrders.@Nullable Line line) {

  /** Whether it is no visit by a person, but the shop's own note of a change to an order. */
  boolean amendsAnOrder() {
    return line != null && line.step() > 0;
  }

  /** Whether a program makes it, as one in so many of the shop's occasional visitors are. */
  boolean isRobot(int oneIn) {
    return line == null && !loyal && Hashes.below(oneIn, visitor, 5) == 0;
  }

  /** The wait before the next step: mostly seconds, sometimes none, never over 29 minutes. */
  long pauseMillis(Dice dice) {
    if (paceMillis > 0) {
      return paceMillis;
    }
    if (dice.chance(0.12)) {
      return 1L + dice.below(300);
    }
    return 1_000L + dice.below(dice.chance(0.06) ? 28 * 60_000 : 90_000);
  }

  /** The step at which the visitor buys, or -1. */
  int purchaseStep(Dice dice) {
    if (line != null) {
      return steps - 1;
    }
    boolean buys = steps > 1 && dice.chance(loyal ? 0.2 : 0.05);
    return buys ? steps - 1 - dice.below(Math.min(steps, 4)) : -1;
  }
}
