package dev.footfall.attribution.internal;

import dev.footfall.touch.TouchRules;
import java.io.Serializable;

/**
 * Which touches earn credit, and how they age. Times are in microseconds.
 *
 * @param sameSession whether the session, and not the lookback, limits the touches
 */
public record TouchPolicy(
    TouchRules touches, long lookback, boolean sameSession, long halfLife, long gap)
    implements Serializable {
  public TouchPolicy withTouches(TouchRules value) {
    return new TouchPolicy(value, lookback, sameSession, halfLife, gap);
  }

  public TouchPolicy withLookback(long value, boolean sameSession) {
    return new TouchPolicy(touches, value, sameSession, halfLife, gap);
  }

  public TouchPolicy withHalfLife(long value) {
    return new TouchPolicy(touches, lookback, sameSession, value, gap);
  }

  public TouchPolicy withGap(long value) {
    return new TouchPolicy(touches, lookback, sameSession, halfLife, value);
  }
}
