package dev.footfall.snowplow.internal.bad;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Says why a row is bad, for a run's summary. */
public final class Reasons {
  private static final int LONGEST_EXAMPLE = 300;

  private Reasons() {}

  /** A bad row's first reason in a few words, without the values that it quotes. */
  public static String of(String badRow) {
    try {
      JsonNode failure = Jsons.parseWrapped(badRow).path("data").path("failure");
      JsonNode first = failure.has("messages") ? failure.path("messages").path(0) : failure;
      return StringUtils.abbreviate(
          words(first.path("message").isObject() ? first.path("message") : first)
              .collect(Collectors.joining(": ")),
          LONGEST_EXAMPLE);
    } catch (Jsons.NotJsonException e) {
      return "deeply nested JSON";
    }
  }

  private static Stream<String> words(JsonNode message) {
    if (message.isValueNode()) {
      return Stream.of(message.asText());
    } else if (message.isArray()) {
      return words(message.path(0));
    }
    return Stream.of(
            "type",
            "fieldCount",
            "schemaKey",
            "schemaCriterion",
            "field",
            "payloadField",
            "key",
            "repository",
            "expectation",
            "error",
            "dataReports",
            "schemaIssues",
            "lookupHistory",
            "errors",
            "message")
        .filter(message::hasNonNull)
        .flatMap(name -> words(message.get(name)));
  }
}
