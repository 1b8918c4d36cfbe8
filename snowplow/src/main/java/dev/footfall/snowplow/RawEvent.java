package dev.footfall.snowplow;

import com.google.common.collect.ImmutableMap;
import java.util.Map;

/**
 * One event in the tracker protocol, not yet enriched.
 *
 * @param request what brought it, without the body
 * @param index its place among the request's events
 * @param parameters URL-decoded
 */
public record RawEvent(CollectorPayload request, int index, Map<String, String> parameters) {
  /** Copies the parameters. */
  public RawEvent {
    parameters = ImmutableMap.copyOf(parameters);
  }
}
