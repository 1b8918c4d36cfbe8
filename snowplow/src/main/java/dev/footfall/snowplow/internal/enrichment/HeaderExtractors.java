package dev.footfall.snowplow.internal.enrichment;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Headers;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Enrichments that turn a request's headers and cookies into entities. */
final class HeaderExtractors {
  private static final SchemaKey HEADER = SchemaKey.of("org.ietf", "http_header", "1-0-0");
  private static final SchemaKey COOKIE = SchemaKey.of("org.ietf", "http_cookie", "1-0-0");

  private HeaderExtractors() {}

  static Enrichment headers(Setting parameters) {
    Setting setting = parameters.allowing("headersPattern").get("headersPattern");
    Pattern names;
    try {
      names = Pattern.compile(setting.text());
    } catch (PatternSyntaxException e) {
      throw setting.mustBe("a regular expression");
    }
    return event -> {
      for (Map.Entry<String, String> header : Headers.split(event.raw().request().headers())) {
        if (names.matcher(header.getKey()).find()) {
          event.addOwn(pair(HEADER, header.getKey(), header.getValue()));
        }
      }
    };
  }

  static Enrichment cookies(Setting parameters) {
    List<String> names = parameters.allowing("cookies").get("cookies").texts();
    return event -> {
      for (String header : Headers.named(event.raw().request().headers(), "Cookie")) {
        for (String cookie : Splitter.on(';').split(header)) {
          List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(cookie);
          if (names.contains(parts.get(0))) {
            event.addOwn(
                pair(
                    COOKIE,
                    parts.get(0),
                    parts.size() < 2 ? null : CharMatcher.is('"').trimFrom(parts.get(1))));
          }
        }
      }
    };
  }

  private static Entity pair(SchemaKey schema, String name, @Nullable String value) {
    return new Entity(schema, Jsons.object().put("name", name).put("value", value));
  }
}
