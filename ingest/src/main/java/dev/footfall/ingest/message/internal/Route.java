package dev.footfall.ingest.message.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.footfall.ingest.schema.internal.SchemaVersion;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a message says that it belongs. Its Kafka headers and its envelope may each say, and must
 * agree.
 */
public final class Route {
  private static final List<String> TENANT_HEADERS = List.of("imsOrgId", "tenant");
  private static final List<String> DATASET_HEADERS = List.of("datasetId", "dataset");
  private static final List<String> SCHEMA_HEADERS =
      List.of("schemaId", "schemaRef", "schemaRef.id", "schema");
  private static final List<String> VERSION_HEADERS =
      List.of("schemaVersion", "contentType", "schemaRef.contentType");

  private @Nullable String tenant;
  private @Nullable String dataset;
  private @Nullable String schema;
  private String version = "";
  private boolean hasReference;

  public @Nullable String tenant() {
    return tenant;
  }

  public @Nullable String dataset() {
    return dataset;
  }

  public @Nullable String schema() {
    return schema;
  }

  /** The first that is given, alone or in a content type; empty if none is. */
  String version() {
    return version;
  }

  /** Whether nothing later in the message can add to it. */
  boolean isComplete() {
    return tenant != null
        && dataset != null
        && schema != null
        && (hasReference || !version.isEmpty());
  }

  void readHeaders(Map<String, byte[]> headers) {
    headers.forEach(
        (name, bytes) -> {
          if (TENANT_HEADERS.contains(name)) {
            tenant = agreed("tenants", tenant, new String(bytes, UTF_8));
          } else if (DATASET_HEADERS.contains(name)) {
            dataset = agreed("datasets", dataset, new String(bytes, UTF_8));
          } else if (SCHEMA_HEADERS.contains(name)) {
            schema = agreed("schemas", schema, new String(bytes, UTF_8));
          } else if (VERSION_HEADERS.contains(name)
              && SchemaVersion.parse(new String(bytes, UTF_8)) != null) {
            version = new String(bytes, UTF_8);
          }
        });
  }

  /** Reads the value of the envelope's {@code header}, or of its {@code body.xdmMeta}. */
  void readEnvelope(JsonParser json) throws IOException {
    for (String name = firstField(json); name != null; name = json.nextFieldName()) {
      json.nextToken();
      switch (name) {
        case "imsOrgId" -> tenant = agreed("tenants", tenant, text(json));
        case "datasetId" -> dataset = agreed("datasets", dataset, text(json));
        case "schemaRef" -> readReference(json);
        default -> json.skipChildren();
      }
    }
  }

  private void readReference(JsonParser json) throws IOException {
    hasReference = true;
    if (json.currentToken() == JsonToken.VALUE_STRING) {
      schema = agreed("schemas", schema, json.getText());
    }
    for (String name = firstField(json); name != null; name = json.nextFieldName()) {
      json.nextToken();
      if (name.equals("id")) {
        schema = agreed("schemas", schema, text(json));
      } else if (name.equals("contentType") && version.isEmpty()) {
        version = requireNonNullElse(text(json), "");
      } else {
        json.skipChildren();
      }
    }
  }

  /** The name of an object's first field. Any other value is passed over. */
  static @Nullable String firstField(JsonParser json) throws IOException {
    if (json.isExpectedStartObjectToken()) {
      return json.nextFieldName();
    }
    json.skipChildren();
    return null;
  }

  private static @Nullable String text(JsonParser json) throws IOException {
    json.skipChildren();
    return json.currentToken() == JsonToken.VALUE_STRING
            || json.currentToken() == JsonToken.VALUE_NUMBER_INT
        ? json.getText()
        : null;
  }

  private static @Nullable String agreed(
      String what, @Nullable String known, @Nullable String found) {
    if (known != null && found != null && !known.equals(found)) {
      throw Fault.AMBIGUOUS_ROUTE.because(
          "it names two " + what + ", " + Fault.quote(known) + " and " + Fault.quote(found));
    }
    return known == null ? found : known;
  }
}
