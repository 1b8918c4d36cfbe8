package dev.footfall.snowplow.internal.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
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
  String JSON = "application/json";
  String FORM = "application/x-www-form-urlencoded";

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
    void refuse(String body, Refusal refusal);
  }

  /** A request's query, as a map that may be changed. */
  static Map<String, String> query(CollectorPayload request) throws Refusal {
    return Queries.values(queryPairs(request));
  }

  static List<Queries.Pair> queryPairs(CollectorPayload request) throws Refusal {
    return pairs("querystring", request.query(), request.encoding());
  }

  /** The pairs of a query or a form, which must be text. */
  static List<Queries.Pair> pairs(String field, @Nullable String form, Charset charset)
      throws Refusal {
    List<String> undecodable = new ArrayList<>();
    List<Queries.Pair> pairs = Queries.pairs(form, charset, undecodable::add);
    if (!undecodable.isEmpty()) {
      throw Refusal.expected(field, undecodable.get(0), "must be " + charset + " text");
    }
    return pairs;
  }

  /** A request's body, which must be JSON and say so. */
  static JsonNode jsonBody(CollectorPayload request) throws Refusal {
    return json("body", body(request, JSON));
  }

  /** A request's body, which must be a form and say so. */
  static List<Queries.Pair> formBody(CollectorPayload request) throws Refusal {
    return pairs("body", body(request, FORM), UTF_8);
  }

  static String body(CollectorPayload request) throws Refusal {
    String body = request.body();
    if (body == null || body.isBlank()) {
      throw Refusal.expected("body", null, "must not be empty");
    }
    return body;
  }

  private static String body(CollectorPayload request, String type) throws Refusal {
    if (!isOfType(request, type)) {
      throw Refusal.expected("contentType", request.contentType(), "must be " + type);
    }
    return body(request);
  }

  static boolean isOfType(CollectorPayload request, String type) {
    return Strings.nullToEmpty(request.contentType()).toLowerCase(Locale.ROOT).contains(type);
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
