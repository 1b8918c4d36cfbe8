package dev.footfall.session.internal;

import dev.footfall.event.internal.Micros;
import java.io.Serializable;

/**
 * How a tracker sends pings, in microseconds.
 *
 * @param interval between the pings of an active page
 * @param first from a page's view to its first ping
 */
public record Heartbeat(long interval, long first) implements Serializable {
  /** The defaults of Snowplow's web model. */
  public static final Heartbeat USUAL = new Heartbeat(10 * Micros.SECOND, 5 * Micros.SECOND);
}
