package dev.footfall.ingest.schema.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema document.
 *
 * @param version its {@code version}; null if it states none
 */
public record SchemaFile(String name, String id, @Nullable SchemaVersion version, JsonNode root) {
  /** Empty if the document has no {@code $id}, and so cannot be named. */
  public static Optional<SchemaFile> of(String name, JsonNode root) {
    return Optional.ofNullable(root.path("$id").textValue())
        .map(
            id ->
                new SchemaFile(
                    name,
                    withoutMark(id),
                    SchemaVersion.parse(root.path("version").asText()),
                    root));
  }

  static String withoutMark(String id) {
    return id.endsWith("#") ? id.substring(0, id.length() - 1) : id;
  }
}
