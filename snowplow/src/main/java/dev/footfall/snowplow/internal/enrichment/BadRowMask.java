package dev.footfall.snowplow.internal.enrichment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.enriched.internal.CellType;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.enriched.internal.PackedRecords;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.event.EventCells;
import dev.footfall.snowplow.internal.event.TrackerParameters;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Base64s;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.binary.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Masks one bad row's copy of its request. An address can be told by its look, but a value of the
 * PII rules only by its place, so with those rules a part that cannot be read is withheld.
 */
final class BadRowMask {
  /** A shorter value, such as 1, is in most messages by chance. */
  private static final int SHORTEST_QUOTED = 4;

  private static final int MOST_QUOTED = 100;

  private final @Nullable IpAnonymizer anonymizer;
  private final @Nullable Pseudonymizer pseudonymizer;
  private final String withheld;
  private final Map<String, String> replaced = new HashMap<>();

  BadRowMask(
      @Nullable IpAnonymizer anonymizer, @Nullable Pseudonymizer pseudonymizer, String origin) {
    this.anonymizer = anonymizer;
    this.pseudonymizer = pseudonymizer;
    this.withheld = "withheld, as it may hold personal data: see " + origin;
  }

  BadRow apply(BadRow row) {
    JsonNode json;
    try {
      json = Jsons.parseBadRow(row.json());
    } catch (Jsons.NotJsonException e) {
      throw new IllegalStateException(e);
    }
    JsonNode data = json.path("data");
    JsonNode payload = data.path("payload");
    if (payload.isObject()) {
      request((ObjectNode) (payload.has("raw") ? payload.get("raw") : payload));
    } else {
      change(data, "payload", this::unread);
    }
    messages(data.path("failure"));
    return new BadRow(row.type(), Jsons.write(json));
  }

  private void request(ObjectNode request) {
    // They repeat the address, the cookies' ids, and with some collectors the whole query.
    request.putArray("headers");
    change(request, "ipAddress", address -> cell(EventColumn.USER_IPADDRESS, address));
    for (String name : List.of("userId", "networkUserId")) {
      change(request, name, id -> cell(EventColumn.NETWORK_USERID, id));
    }
    boolean isTrackers = List.of(SchemaKey.SNOWPLOW, "r").contains(request.path("vendor").asText());
    for (JsonNode pair : request.path("parameters")) {
      if (!isTrackers && anonymizer != null && pair.path("name").asText().equals("co")) {
        change(pair, "value", anonymizer::maskAll);
      }
      parameter(pair);
    }
    for (JsonNode pair : request.path("querystring")) {
      if (isTrackers) {
        parameter(pair);
      } else {
        change(pair, "value", this::unread);
      }
    }
    change(request, "body", this::body);
  }

  private String body(String text) {
    try {
      Entity batch = Envelopes.payloadData(Jsons.parse(text));
      for (JsonNode item : batch.data()) {
        if (!item.isObject()) {
          return unread(text);
        }
        item.fieldNames().forEachRemaining(name -> change(item, name, old -> value(name, old)));
      }
      return batch.json();
    } catch (Jsons.NotJsonException | Refusal e) {
      return unread(text);
    }
  }

  private void parameter(JsonNode pair) {
    change(pair, "value", old -> value(pair.path("name").asText(), old));
  }

  private String value(String parameter, String value) {
    EventColumn column = TrackerParameters.columnOf(parameter);
    if (column == null) {
      return value;
    } else if (column.type() != CellType.JSON) {
      return cell(column, value);
    } else if (pseudonymizer == null || !pseudonymizer.covers(column)) {
      return value;
    }
    boolean isEncoded = parameter.endsWith("x");
    String json = isEncoded ? Base64s.decodeText(value) : value;
    List<Entity> entities;
    try {
      entities = new ArrayList<>(EventCells.entitiesIn(column, requireNonNullElse(json, "")));
    } catch (Refusal refusal) {
      return withheld;
    }
    if (entities.isEmpty()) {
      return json == null ? withheld : value;
    }
    pseudonymizer.replaceIn(column, entities, this::hash);
    String masked =
        column == EventColumn.CONTEXTS
            ? requireNonNull(Envelopes.wrapContexts(entities))
            : Envelopes.wrapUnstructEvent(entities.get(0));
    return isEncoded ? Base64.encodeBase64URLSafeString(masked.getBytes(UTF_8)) : masked;
  }

  private String cell(EventColumn column, String value) {
    String masked =
        anonymizer != null && column == EventColumn.USER_IPADDRESS ? anonymizer.mask(value) : value;
    return pseudonymizer != null && pseudonymizer.covers(column)
        ? noted(value, pseudonymizer.hash(masked))
        : noted(value, masked);
  }

  private String hash(String value) {
    return noted(value, requireNonNull(pseudonymizer).hash(value));
  }

  private String noted(String value, String masked) {
    if (value.length() >= SHORTEST_QUOTED && replaced.size() < MOST_QUOTED) {
      replaced.put(value, masked);
    }
    return masked;
  }

  /** A record, a body or a value whose parts are not known. It may be in base64, even if broken. */
  private String unread(String text) {
    byte[] decoded = Base64.decodeBase64(text);
    if (pseudonymizer != null || anonymizer == null || PackedRecords.isPacked(decoded)) {
      return withheld;
    }
    String bytes = new String(decoded, ISO_8859_1);
    String masked = anonymizer.maskAll(bytes);
    return masked.equals(bytes)
        ? anonymizer.maskAll(text)
        : Base64.encodeBase64String(masked.getBytes(ISO_8859_1));
  }

  /** A failure quotes the value that is wrong, and a script's error may quote any. */
  private void messages(JsonNode node) {
    if (node instanceof ObjectNode message) {
      change(message, "value", this::unread);
      change(message, "json", this::unread);
      if (message.path("error").isTextual()) {
        change(message, "error", this::unquoted);
      }
    }
    node.forEach(this::messages);
  }

  private String unquoted(String message) {
    String masked = message;
    for (Map.Entry<String, String> value : replaced.entrySet()) {
      masked = masked.replace(value.getKey(), value.getValue());
    }
    return masked;
  }

  /** Changes a member, if there is one. One that is no string is changed as its JSON. */
  private static void change(JsonNode object, String name, UnaryOperator<String> change) {
    JsonNode member = object.path(name);
    if (object.hasNonNull(name)) {
      String old = member.isTextual() ? member.textValue() : Jsons.write(member);
      String changed = change.apply(old);
      if (!changed.equals(old)) {
        ((ObjectNode) object).put(name, changed);
      }
    }
  }
}
