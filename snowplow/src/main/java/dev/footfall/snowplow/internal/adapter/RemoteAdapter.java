package dev.footfall.snowplow.internal.adapter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.http.CallLimit;
import dev.footfall.snowplow.internal.http.JsonService;
import dev.footfall.snowplow.internal.text.Jsons;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hands a request to the user's own server, which answers with its events. */
final class RemoteAdapter implements Adapter {
  private static final Pattern DURATION =
      Pattern.compile("(\\d{1,6}) ?(ms|millis|milliseconds?|s|seconds?)");

  private final URI url;
  private final JsonService service;

  private RemoteAdapter(URI url, JsonService service) {
    this.url = url;
    this.service = service;
  }

  /** The adapters of a file, by {@code vendor/version}. */
  static Map<String, Adapter> all(Setting file, CallLimit limit) {
    Setting root = file.get("remoteAdapters").isPresent() ? file.get("remoteAdapters") : file;
    root.allowing("connectionTimeout", "readTimeout", "maxConnections", "configs");
    Map<String, Adapter> adapters = new HashMap<>();
    for (Setting config : root.get("configs").items()) {
      config.allowing("vendor", "version", "url", "connectionTimeout", "readTimeout");
      Duration timeout =
          timeout(root, config, "connectionTimeout", 1_000)
              .plus(timeout(root, config, "readTimeout", 5_000));
      Setting url = config.get("url");
      String path = config.get("vendor").text() + "/" + config.get("version").text();
      Adapter adapter =
          new RemoteAdapter(url.httpUri(url.text()), new JsonService(Map.of(), timeout, limit));
      if (adapters.put(path, adapter) != null) {
        throw config.wrong("repeats " + path + ". Keep one");
      }
    }
    return adapters;
  }

  private static Duration timeout(Setting root, Setting config, String key, int usualMillis) {
    Setting given = config.get(key).isPresent() ? config.get(key) : root.get(key);
    if (!given.json().isTextual()) {
      return Duration.ofMillis(given.isPresent() ? given.integer(1, 600_000) : usualMillis);
    }
    Matcher parts = DURATION.matcher(given.text());
    if (!parts.matches()) {
      throw given.mustBe("milliseconds, or a text such as \"5 seconds\"");
    }
    return Duration.ofMillis(
        Long.parseLong(parts.group(1)) * (parts.group(2).startsWith("s") ? 1000 : 1));
  }

  @Override
  public void adapt(CollectorPayload request, Events events) throws Refusal {
    String body = Adapter.body(request);
    ObjectNode question = Jsons.object().put("contentType", request.contentType());
    Adapter.query(request).forEach(question.putObject("queryString")::put);
    request.headers().forEach(question.putArray("headers")::add);
    question.put("body", body);
    JsonNode answer;
    try {
      answer = service.call("POST", url, Jsons.write(question));
    } catch (IOException e) {
      throw Refusal.expected("body", null, "the remote adapter must answer, but " + e.getMessage());
    }
    List<Map<String, String>> all = new ArrayList<>();
    for (JsonNode event : answer.path("events")) {
      Map<String, String> parameters = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> member : event.properties()) {
        if (member.getValue().isTextual()) {
          parameters.put(member.getKey(), member.getValue().textValue());
        } else if (!member.getValue().isNull()) {
          throw misshapen(answer);
        }
      }
      if (!event.isObject()) {
        throw misshapen(answer);
      }
      all.add(parameters);
    }
    if (all.isEmpty() || !answer.path("events").isArray()) {
      throw misshapen(answer);
    }
    all.forEach(events::add);
  }

  private static Refusal misshapen(JsonNode answer) {
    return Refusal.expected(
        "body",
        Jsons.write(answer),
        "the remote adapter must answer with events: one or more objects of strings");
  }
}
