package dev.footfall.snowplow.internal.iglu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.http.Endpoint;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place that keeps schemas. */
final class Repository {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final Duration REST = Duration.ofSeconds(15);
  private static final int LARGEST_SCHEMA = 4 << 20;
  private static final String SNOWPLOWS_OWN = "/iglu-client-embedded";

  /** The redirect adapter's entity, which a user with no copy of Iglu Central still needs. */
  private static final String REDIRECT =
      """
      {"type": "object", "required": ["uri"], "maxProperties": 1,
       "properties": {"uri": {"type": "string", "format": "uri", "maxLength": 8192}}}""";

  static final Repository BUILT_IN =
      new Repository(
          "Footfall",
          Integer.MAX_VALUE,
          List.of(),
          key -> key.equals(Resolver.URI_REDIRECT) ? Jsons.parse(REDIRECT) : null);

  private final String name;
  private final int priority;
  private final List<String> vendorPrefixes;
  private final Source source;
  private volatile long restsUntil = System.nanoTime();

  private interface Source {
    @Nullable JsonNode fetch(SchemaKey key) throws IOException, Jsons.NotJsonException;
  }

  private Repository(String name, int priority, List<String> vendorPrefixes, Source source) {
    this.name = name;
    this.priority = priority;
    this.vendorPrefixes = vendorPrefixes;
    this.source = source;
  }

  static Repository of(Setting setting) {
    setting.allowing("name", "priority", "vendorPrefixes", "connection");
    return new Repository(
        setting.get("name").text(),
        setting.get("priority").integer(Integer.MIN_VALUE, Integer.MAX_VALUE),
        setting.get("vendorPrefixes").texts(),
        source(setting.get("connection").allowing("http", "embedded")));
  }

  String name() {
    return name;
  }

  int priority() {
    return priority;
  }

  boolean isMeantFor(SchemaKey key) {
    return vendorPrefixes.stream().anyMatch(key.vendor()::startsWith);
  }

  /** The schema; null only if the repository says that it has none. */
  @Nullable JsonNode fetch(SchemaKey key) throws IOException, Jsons.NotJsonException {
    if (System.nanoTime() - restsUntil < 0) {
      throw new IOException("it timed out a moment ago");
    }
    try {
      return source.fetch(key);
    } catch (HttpTimeoutException e) {
      // Or every other schema would wait as long.
      restsUntil = System.nanoTime() + REST.toNanos();
      throw e;
    }
  }

  /** Has the next fetch ask the server, whatever it did last. */
  void wake() {
    restsUntil = System.nanoTime();
  }

  private static Source source(Setting connection) {
    if (connection.members().size() != 1) {
      throw connection.mustBe("an object with either http or embedded");
    } else if (connection.get("embedded").isPresent()) {
      Setting path = connection.get("embedded").allowing("path").get("path");
      return path.text().equals(SNOWPLOWS_OWN) ? key -> null : folder(path);
    }
    Setting http = connection.get("http").allowing("uri", "apikey");
    Setting uri = http.get("uri");
    if (!Setting.isHttp(uri.text())) {
      return folder(uri);
    }
    URI root = uri.httpUri(uri.text().replaceFirst("/*$", "/"));
    Setting apikey = http.get("apikey");
    if (apikey.isPresent() && !apikey.text().matches("[ -~]*")) {
      throw apikey.mustBe("printable ASCII");
    }
    Endpoint server =
        new Endpoint(
            apikey.isPresent() ? Map.of("apikey", apikey.text()) : Map.of(),
            TIMEOUT,
            LARGEST_SCHEMA);
    return key -> {
      Endpoint.Reply reply = server.send("GET", root.resolve(key.path()), null);
      return reply.status() == 404 ? null : json(reply.successfulBody());
    };
  }

  /** A proxy's page for an outage may come with status 200, and says nothing of the schema. */
  private static JsonNode json(byte[] reply) throws IOException {
    try {
      return Jsons.parse(reply);
    } catch (Jsons.NotJsonException e) {
      throw new IOException("it answered with " + e.reason(), e);
    }
  }

  private static Source folder(Setting setting) {
    String root = setting.path();
    if (!Storage.isS3(root) && !Files.isDirectory(Path.of(root, "schemas"))) {
      throw setting.wrong(
          "names " + root + ", which has no folder schemas. Name the folder that holds schemas/");
    }
    return key -> {
      String path = root + "/" + key.path();
      Storage storage = Storage.of(path);
      return storage.find(path).isEmpty() ? null : Jsons.parse(storage.read(path));
    };
  }
}
