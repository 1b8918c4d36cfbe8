package dev.footfall.snowplow.internal.enrichment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Striped;
import com.jayway.jsonpath.JsonPath;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.http.CallLimit;
import dev.footfall.snowplow.internal.http.JsonService;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.JsonPaths;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.source.internal.Spelling;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks the user's HTTP API about an event, and adds parts of the reply as entities. */
final class ApiRequest implements Enrichment {
  private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w-]+)}}");
  private static final Pattern DOT_SEGMENT = Pattern.compile("/\\.\\.?(/|$)");
  private static final int ERRORS_KEPT_FOR_ONE_PART_IN = 10;

  private final List<Input> inputs = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private final String method;
  private final String template;
  private final JsonService service;
  private final boolean ignoresErrors;
  private final long ttlNanos;
  private final Cache<String, Reply> replies;

  /** Events that need one answer wait for one call. */
  private final Striped<Lock> asking = Striped.lazyWeakLock(1 << 16);

  private record Input(String key, Function<EventDraft, @Nullable String> reader) {}

  private record Output(SchemaKey schema, JsonPath path) {}

  private record Reply(List<Entity> entities, @Nullable String error, long expires) {}

  ApiRequest(Setting parameters, CallLimit calls) {
    parameters.allowing("inputs", "api", "outputs", "cache", "ignoreOnError");
    parameters.get("inputs").items().forEach(input -> inputs.add(input(input)));
    parameters.get("outputs").items().forEach(output -> outputs.add(output(output)));
    Setting http =
        parameters
            .get("api")
            .allowing("http")
            .get("http")
            .allowing("method", "uri", "timeout", "authentication");
    this.method = http.get("method").oneOf(List.of("GET", "POST", "PUT"));
    Setting uri = http.get("uri");
    this.template = uri.text();
    if (!uri.httpUri(fill(key -> "a"))
        .getAuthority()
        .equals(uri.httpUri(fill(key -> "b")).getAuthority())) {
      throw uri.wrong(
          "has a slot in its host, which would let an event choose the server. Name the host");
    }
    this.service =
        new JsonService(
            credentials(http.get("authentication")),
            Duration.ofMillis(http.get("timeout").integer(1, 60_000)),
            calls);
    this.ignoresErrors = parameters.get("ignoreOnError").isOn();
    Setting cache = parameters.get("cache").allowing("size", "ttl");
    this.ttlNanos = Duration.ofSeconds(cache.get("ttl").integer(0, 86_400)).toNanos();
    this.replies =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(cache.get("size").integer(0, Integer.MAX_VALUE))
            .build();
  }

  @Override
  public void apply(EventDraft event) throws Refusal {
    ObjectNode values = Jsons.object();
    for (Input input : inputs) {
      String value = input.reader().apply(event);
      if (value == null) {
        return;
      }
      values.put(input.key(), value);
    }
    if (!SLOT.matcher(template).results().allMatch(slot -> values.has(slot.group(1)))) {
      return;
    }
    String url = fill(key -> URLEncoder.encode(values.get(key).textValue(), UTF_8));
    Reply reply = cached(url, method.equals("GET") ? null : Jsons.write(values));
    if (reply.error() != null && !ignoresErrors) {
      throw Refusal.error(reply.error());
    }
    reply.entities().forEach(event::addUnchecked);
  }

  private Reply cached(String url, @Nullable String body) {
    String key = url + " " + body;
    Lock lock = asking.get(key);
    lock.lock();
    try {
      Reply reply = replies.getIfPresent(key);
      if (reply == null || System.nanoTime() - reply.expires() >= 0) {
        reply = ask(url, body);
        replies.put(key, reply);
      }
      return reply;
    } finally {
      lock.unlock();
    }
  }

  private Reply ask(String url, @Nullable String body) {
    try {
      URI uri = URI.create(url);
      if (DOT_SEGMENT.matcher(uri.getRawPath()).find()) {
        throw new IOException("the API was not called, as a value of dots would name another path");
      }
      JsonNode answer = service.call(method, uri, body);
      List<Entity> entities = new ArrayList<>();
      for (Output output : outputs) {
        JsonNode part = JsonPaths.read(output.path(), answer);
        if (part == null) {
          throw new IOException("the reply has nothing at " + output.path().getPath());
        }
        entities.add(new Entity(output.schema(), part));
      }
      return new Reply(entities, null, System.nanoTime() + ttlNanos);
    } catch (IOException e) {
      return new Reply(
          List.of(),
          String.valueOf(e.getMessage()),
          System.nanoTime() + ttlNanos / ERRORS_KEPT_FOR_ONE_PART_IN);
    }
  }

  private String fill(Function<String, String> values) {
    return SLOT.matcher(template).replaceAll(slot -> values.apply(slot.group(1)));
  }

  private static Input input(Setting input) {
    String key = input.allowing("key", "pojo", "json").get("key").text();
    if (!EntityField.namesColumn(input)) {
      EntityField field = EntityField.of(input.get("json"));
      return new Input(key, event -> text(field.read(event)));
    }
    Setting field = input.get("pojo").allowing("field").get("field");
    EventColumn column = EnrichedColumns.named(field.text());
    if (column == null) {
      throw field.wrong(
          "is not a column of the enriched event."
              + Spelling.hint(field.text(), EnrichedColumns.NAMES)
              + " Correct it");
    }
    return new Input(key, event -> event.get(column));
  }

  private static @Nullable String text(@Nullable JsonNode value) {
    if (value == null || value.isNull() || value.isObject()) {
      return null;
    } else if (!value.isArray()) {
      return value.asText();
    }
    return Strings.emptyToNull(
        Streams.stream(value)
            .map(ApiRequest::text)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(",")));
  }

  private static Output output(Setting output) {
    Setting schema = output.allowing("schema", "json").get("schema");
    SchemaKey key = SchemaKey.parse(schema.text());
    if (key == null) {
      throw schema.mustBe("a key such as iglu:com.acme/user/jsonschema/1-0-0");
    }
    return new Output(key, output.get("json").allowing("jsonPath").get("jsonPath").jsonPath());
  }

  private static Map<String, String> credentials(Setting authentication) {
    Setting basic =
        authentication.allowing("httpBasic").get("httpBasic").allowing("username", "password");
    if (!basic.isPresent()) {
      return Map.of();
    }
    String login = basic.get("username").text() + ":" + basic.get("password").text();
    return Map.of(
        "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
  }
}
