package dev.footfall.snowplow.internal.adapter;

import com.google.common.base.Strings;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;

/** Tracker protocol 1: the query of a GET is the event. */
final class PixelAdapter implements Adapter {
  @Override
  public void adapt(CollectorPayload request, Events events) throws Refusal {
    if (Strings.isNullOrEmpty(request.query())) {
      throw Refusal.expected("querystring", null, "must not be empty");
    }
    events.add(Adapter.query(request));
  }
}
