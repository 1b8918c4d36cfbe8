package dev.footfall.snowplow.internal.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.common.base.Strings;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.iglu.Resolver;
import dev.footfall.snowplow.internal.text.Base64s;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A click that the collector redirected. Its target becomes the event, or the first context. */
final class RedirectAdapter implements Adapter {
  @Override
  public void adapt(CollectorPayload request, Events events) throws Refusal {
    Map<String, String> parameters = Adapter.query(request);
    String target = parameters.remove("u");
    if (target == null) {
      throw Refusal.expected("querystring", request.query(), "must have the parameter u");
    }
    Entity redirect = new Entity(Resolver.URI_REDIRECT, Jsons.object().put("uri", target));
    String encoded = parameters.get("cx");
    String plain = parameters.get("co");
    if (!parameters.containsKey("e")) {
      parameters.put("e", "ue");
      parameters.put("ue_pr", Envelopes.wrapUnstructEvent(redirect));
    } else if (encoded != null) {
      String contexts = Base64s.decodeText(encoded);
      if (contexts == null) {
        throw Refusal.expected("cx", encoded, "must be UTF-8 in base64");
      }
      String longer = prepend(redirect, "cx", contexts);
      parameters.put(
          "cx", Base64.getUrlEncoder().withoutPadding().encodeToString(longer.getBytes(UTF_8)));
    } else {
      parameters.put(
          "co",
          Strings.isNullOrEmpty(plain)
              ? requireNonNull(Envelopes.wrapContexts(List.of(redirect)))
              : prepend(redirect, "co", plain));
    }
    parameters.put("tv", "r-tp2");
    parameters.putIfAbsent("p", "web");
    events.add(parameters);
  }

  @Override
  public String badRowType() {
    return "tracker_protocol_violations";
  }

  private static String prepend(Entity redirect, String field, String contexts) throws Refusal {
    Entity wrapper = Entity.of(Adapter.json(field, contexts));
    if (!(wrapper.data() instanceof ArrayNode entities)) {
      throw Refusal.expected(field, contexts, "must hold an array of entities");
    }
    entities.insert(0, redirect.tree());
    return wrapper.json();
  }
}
