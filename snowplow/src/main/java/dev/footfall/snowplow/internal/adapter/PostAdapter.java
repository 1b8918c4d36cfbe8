package dev.footfall.snowplow.internal.adapter;

import com.google.common.base.Strings;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.Map;

/** Tracker protocol 2: a body of many events, over each of which the query is laid. */
final class PostAdapter implements Adapter {
  @Override
  public void adapt(CollectorPayload request, Events events) throws Refusal {
    if (Strings.isNullOrEmpty(request.body()) && request.contentType() == null) {
      new PixelAdapter().adapt(request, events);
      return;
    }
    Entity batch = Envelopes.payloadData(Adapter.jsonBody(request));
    Map<String, String> query = Adapter.query(request);
    for (int index = 0; index < batch.data().size(); index++) {
      try {
        Map<String, String> parameters = Envelopes.parameters(batch, index);
        parameters.putAll(query);
        events.add(parameters);
      } catch (Refusal refusal) {
        events.refuse(
            new Entity(batch.schema(), Jsons.array().add(batch.data().get(index))).json(), refusal);
      }
    }
  }

  @Override
  public String badRowType() {
    return "tracker_protocol_violations";
  }
}
