package dev.footfall.snowplow.internal.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.text.Queries;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Universal Analytics' Measurement Protocol: a body of hits, each a form on a line of its own. */
final class GoogleAnalyticsAdapter implements Adapter {
  /** The hit's parameters that are tracker parameters too, under another name. */
  private static final Map<String, String> RENAMED =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "uip=ip ua=ua dl=url dt=page dr=refr de=cs sd=cd ul=lang je=f_java ta=tr_af tr=tr_tt ts=tr_sh tt=tr_tx in=ti_nm ip=ti_pr iq=ti_qu ic=ti_sk iv=ti_ca");

  private final Supplier<MeasurementProtocol> protocol =
      Suppliers.memoize(MeasurementProtocol::new);

  @Override
  public void adapt(CollectorPayload request, Events events) throws Refusal {
    for (String line :
        Splitter.on(CharMatcher.anyOf("\r\n")).omitEmptyStrings().split(Adapter.body(request))) {
      try {
        events.add(event(Queries.values(Adapter.pairs("body", line, UTF_8))));
      } catch (Refusal refusal) {
        events.refuse(line, refusal);
      }
    }
  }

  private Map<String, String> event(Map<String, String> hit) throws Refusal {
    Entity event = protocol.get().event(hit);
    String commerce = event.schema().name().equals("transaction") ? "tr_" : "ti_";
    Map<String, String> parameters = new LinkedHashMap<>();
    hit.forEach(
        (name, value) -> {
          String renamed =
              switch (name) {
                case "ti" -> commerce + "id";
                case "cu" -> commerce + "cu";
                default -> RENAMED.get(name);
              };
          if (renamed != null) {
            parameters.put(renamed, value);
          }
        });
    parameters.put("p", "srv");
    parameters.put("tv", MeasurementProtocol.VENDOR + "-v1");
    // The hit's type is a context, so there is always one.
    parameters.put(
        "co", requireNonNull(Envelopes.wrapContexts(protocol.get().contexts(hit, event))));
    return Webhook.event(parameters, event);
  }
}
