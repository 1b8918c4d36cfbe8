package dev.footfall.snowplow.internal.iglu;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Timestamps;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Iglu's errors, as bad rows report them. */
final class IgluErrors {
  private IgluErrors() {}

  /** One way in which data breaks its schema. */
  static ObjectNode report(String path, String keyword, String message) {
    ObjectNode report =
        Jsons.object()
            .put("message", path + ": " + message)
            .put("path", path)
            .put("keyword", keyword);
    report.putArray("targets");
    return report;
  }

  static Refusal invalidData(SchemaKey key, List<ObjectNode> reports) {
    return of(key, "ValidationError", "dataReports", Jsons.array().addAll(reports));
  }

  static Refusal invalidSchema(SchemaKey key, String message) {
    return of(
        key,
        "ValidationError",
        "schemaIssues",
        Jsons.array().add(Jsons.object().put("path", "$").put("message", message)));
  }

  static Refusal unresolved(SchemaKey key, ArrayNode history) {
    return of(key, "ResolutionError", "lookupHistory", history);
  }

  /** What one repository said: a failure, or with none, that it has no such schema. */
  static ObjectNode lookup(String repository, @Nullable String failure, int attempts) {
    ObjectNode lookup = Jsons.object().put("repository", repository);
    ObjectNode error =
        lookup
            .putArray("errors")
            .addObject()
            .put("error", failure == null ? "NotFound" : "RepoFailure");
    if (failure != null) {
      error.put("message", StringUtils.left(failure, 256));
    }
    return lookup
        .put("attempts", attempts)
        .put("lastAttempt", Timestamps.iso(System.currentTimeMillis()));
  }

  private static Refusal of(SchemaKey key, String kind, String listName, ArrayNode list) {
    ObjectNode detail = Jsons.object().put("schemaKey", key.uri());
    detail.putObject("error").put("error", kind).set(listName, list);
    return new Refusal(detail);
  }
}
