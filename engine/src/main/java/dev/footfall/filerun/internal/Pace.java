package dev.footfall.filerun.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Horizons;
import java.io.Serializable;
import java.util.Map;

/**
 * How a run moves the horizons. Every bucket works them out for itself, from this and the readers'
 * counts.
 *
 * @param from where they stand before the rows that are counted
 * @param lateness in microseconds
 * @param now when the run began
 * @param heldAt for some accounts, a time at which the horizon waits for one run
 */
record Pace(Horizons from, long lateness, long now, Map<String, Long> heldAt)
    implements Serializable {

  /** How far a horizon is held back at most. */
  static final long LONGEST_HOLD = 7 * Micros.DAY;

  Horizons after(HourCounts hours) {
    Horizons moved = from.advance(hours.byAccount(), lateness, now);
    Horizons held = moved;
    for (Map.Entry<String, Long> account : heldAt.entrySet()) {
      long horizon = moved.of(account.getKey());
      if (horizon > account.getValue()) {
        held = held.atMost(account.getKey(), Math.max(account.getValue(), horizon - LONGEST_HOLD));
      }
    }
    return held;
  }
}
