package dev.footfall.snowplow.internal.enrichment;

import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.event.EventDraft;

/** A step that adds to an event. Several threads may use one at once. */
interface Enrichment {
  void apply(EventDraft event) throws Refusal;
}
