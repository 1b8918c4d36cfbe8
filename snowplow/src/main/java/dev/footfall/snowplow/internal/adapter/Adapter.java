package dev.footfall.snowplow.internal.adapter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Queries;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one kind of request into events of the tracker protocol. {@link Adapters} lists them. */
interface Adapter {
  /** Reports the request's events; throws, before any is reported, if the whole of it is wrong. */
  void adapt(CollectorPayload request, Events events) throws Refusal;

  /** The type of its bad rows. */
  default String badRowType() {
    return "adapter_failures";
  }

  /** Takes a request's events. */
  interface Events {
    void add(Map<String, String> parameters);

    /** Refuses one of several, with the body that would have brought it alone. */
    void refuse(JsonNode body, Refusal refusal);
  }

  /** A request's query, as a map that may be changed. */
  static Map<String, String> query(CollectorPayload request) throws Refusal {
    return form("querystring", request.query(), request.encoding());
  }

  /** The values of a query or a form, which must be text. */
  static Map<String, String> form(String field, @Nullable String form, Charset charset)
      throws Refusal {
    List<String> undecodable = new ArrayList<>();
    List<Queries.Pair> pairs = Queries.pairs(form, charset, undecodable::add);
    if (!undecodable.isEmpty()) {
      throw Refusal.expected(field, undecodable.get(0), "must be " + charset + " text");
    }
    return Queries.values(pairs);
  }

  /** A request's body, which must be JSON and say so. */
  static JsonNode jsonBody(CollectorPayload request) throws Refusal {
    String type = request.contentType();
    if (type == null || !type.toLowerCase(Locale.ROOT).contains("application/json")) {
      throw Refusal.expected("contentType", type, "must be application/json");
    } else if (request.body() == null) {
      throw Refusal.expected("body", null, "must not be empty");
    }
    return json("body", request.body());
  }

  static JsonNode json(String field, String text) throws Refusal {
    try {
      return Jsons.parse(text);
    } catch (Jsons.NotJsonException e) {
      throw new Refusal(
          Jsons.object().put("field", field).put("value", text).put("error", e.reason()));
    }
  }
}
