package dev.footfall.snowplow.internal.bad;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Strings;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Queries;
import dev.footfall.snowplow.internal.text.Timestamps;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Writes bad rows in the formats of {@code com.snowplowanalytics.snowplow.badrows}. */
public final class BadRows {
  public static final String ARTIFACT = "footfall";
  public static final String VERSION = "0.1.0";

  private static final int KEPT_OF_OVERSIZED = 10_000;
  private static final int LARGEST_SIZE = 1 << 30;

  private BadRows() {}

  /** A record that is no request. */
  public static BadRow formatViolation(PayloadFormat format, String record, Refusal refusal) {
    ObjectNode message = refusal.detail().deepCopy();
    if (message.has("field")) {
      message.set("payloadField", message.remove("field"));
    }
    ObjectNode failure = now().put("loader", format.name().toLowerCase(Locale.ROOT));
    failure.set("message", message);
    return row("collector_payload_format_violation", "1-0-0", failure, TextNode.valueOf(record));
  }

  /** A request, or a part of one, that its adapter refused. */
  public static BadRow refused(String type, CollectorPayload request, Refusal refusal) {
    ObjectNode failure = now().put("vendor", request.vendor()).put("version", request.version());
    failure.putArray("messages").add(refusal.detail());
    ObjectNode payload =
        describe(request)
            .put("body", request.body())
            .put("collector", Strings.nullToEmpty(request.collector()))
            .put("networkUserId", request.networkUserId());
    ArrayNode query = payload.putArray("querystring");
    for (Queries.Pair pair : Queries.pairs(request.query(), request.encoding())) {
      query.addObject().put("name", pair.name()).put("value", pair.value());
    }
    return row(type, "1-0-0", failure, payload);
  }

  /** An event whose own JSON is not valid. */
  public static BadRow schemaViolations(
      RawEvent raw, ObjectNode enriched, List<ObjectNode> messages) {
    return event("schema_violations", raw, enriched, messages);
  }

  /** An event that could not be converted or enriched. */
  public static BadRow enrichmentFailures(
      RawEvent raw, ObjectNode enriched, List<ObjectNode> messages) {
    return event("enrichment_failures", raw, enriched, messages);
  }

  /** Something too large, of which only the start is kept. */
  public static BadRow sizeViolation(String text, long bytes, int limit, String expectation) {
    ObjectNode failure =
        now()
            .put("maximumAllowedSizeBytes", limit)
            .put("actualSizeBytes", Math.min(bytes, LARGEST_SIZE))
            .put("expectation", expectation);
    return row(
        "size_violation",
        "1-0-0",
        failure,
        TextNode.valueOf(StringUtils.left(text, Math.min(KEPT_OF_OVERSIZED, limit / 10))));
  }

  /** A line that is not an enriched event. */
  public static BadRow parsingError(String line, ObjectNode failure) {
    return row("loader_parsing_error", "2-0-0", failure, TextNode.valueOf(line));
  }

  private static BadRow event(
      String type, RawEvent raw, ObjectNode enriched, List<ObjectNode> messages) {
    ObjectNode failure = now();
    failure.putArray("messages").addAll(messages);
    CollectorPayload request = raw.request();
    ObjectNode described =
        describe(request)
            .put("loaderName", Strings.nullToEmpty(request.collector()))
            .put("userId", request.networkUserId());
    ArrayNode parameters = described.putArray("parameters");
    raw.parameters()
        .forEach((name, value) -> parameters.addObject().put("name", name).put("value", value));
    ObjectNode payload = Jsons.object();
    payload.set("raw", described);
    payload.set("enriched", enriched);
    return row(type, "2-0-0", failure, payload);
  }

  private static ObjectNode describe(CollectorPayload request) {
    Long time = request.timestamp();
    ObjectNode described =
        Jsons.object()
            .put("vendor", request.vendor())
            .put("version", request.version())
            .put("contentType", request.contentType())
            .put("encoding", request.encoding().name())
            .put("hostname", request.hostname())
            .put(
                "timestamp",
                time != null && Timestamps.isInRange(time) ? Timestamps.iso(time) : null)
            .put("ipAddress", request.ipAddress())
            .put("useragent", request.userAgent())
            .put("refererUri", request.referer());
    request.headers().forEach(described.putArray("headers")::add);
    return described;
  }

  private static ObjectNode now() {
    return Jsons.object().put("timestamp", Timestamps.iso(System.currentTimeMillis()));
  }

  private static BadRow row(String type, String version, JsonNode failure, JsonNode payload) {
    ObjectNode row =
        Jsons.object()
            .put(
                "schema",
                "iglu:com.snowplowanalytics.snowplow.badrows/" + type + "/jsonschema/" + version);
    ObjectNode data = row.putObject("data");
    data.putObject("processor").put("artifact", ARTIFACT).put("version", VERSION);
    data.set("failure", failure);
    data.set("payload", payload);
    return new BadRow(type, Jsons.write(row));
  }
}
