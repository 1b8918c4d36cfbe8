package dev.footfall.snowplow.internal.iglu;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.snowplow.Run;
import dev.footfall.snowplow.WebServer;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResolverTest {
  private static final WebServer.Reply NUMBER = new WebServer.Reply(200, "{\"type\": \"number\"}");
  private static final WebServer.Reply DOWN = new WebServer.Reply(503, "");
  private static final WebServer.Reply MISSING = new WebServer.Reply(404, "");

  private static String repository(String url, int priority, String prefix) {
    return "{'name':'r%d','priority':%1$d,'vendorPrefixes':['%s'],'connection':{'http':{'uri':'%s','apikey':'k'}}}"
        .formatted(priority, prefix, url);
  }

  private static Resolver resolver(Duration patience, String... repositories) {
    String json =
        "{'schema':'iglu:com.snowplowanalytics.iglu/resolver-config/jsonschema/1-0-3','data':{'cacheSize':10,'repositories':["
            + String.join(",", repositories)
            + "]}}";
    return Resolver.of(new Setting("/resolver.json", "", Run.json(json)), patience);
  }

  private static String fault(Resolver resolver, String data) {
    try {
      resolver.check(Entity.of(Run.json(Run.entity("count", data))));
      return "none";
    } catch (Refusal refusal) {
      return refusal.getMessage();
    }
  }

  @Test
  void asksByPrefixAndThenPriorityAndOnlyOnce() throws IOException {
    try (WebServer server =
        new WebServer(request -> request.target().startsWith("/first") ? NUMBER : MISSING)) {
      Resolver resolver =
          resolver(
              Duration.ofSeconds(60),
              repository(server.url() + "/last", 1, "org"),
              repository(server.url() + "/first", 0, "org"),
              repository(server.url() + "/own/", 9, "com.ex"));
      assertThat(fault(resolver, "1"), is("none"));
      assertThat(fault(resolver, "true"), containsString("ValidationError"));
      assertThat(
          server.requests.stream().map(WebServer.Request::target).toList(),
          contains(
              "/own/schemas/com.example/count/jsonschema/1-0-0",
              "/first/schemas/com.example/count/jsonschema/1-0-0"));
      assertThat(server.requests.get(0).headers().get("apikey"), contains("k"));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {503, 200})
  void aShortOutageCostsNoEvent(int status) throws IOException {
    WebServer.Reply down = new WebServer.Reply(status, "<html>Back soon</html>");
    AtomicInteger calls = new AtomicInteger();
    try (WebServer server =
        new WebServer(request -> calls.incrementAndGet() == 1 ? down : NUMBER)) {
      assertThat(
          fault(resolver(Duration.ofSeconds(20), repository(server.url(), 0, "")), "1"),
          is("none"));
    }
  }

  @Test
  void aLongOutageIsNotRememberedAsNoSuchSchema() throws Exception {
    AtomicBoolean isUp = new AtomicBoolean();
    try (WebServer server = new WebServer(request -> isUp.get() ? NUMBER : DOWN)) {
      Resolver resolver = resolver(Duration.ofMillis(200), repository(server.url(), 0, ""));
      assertThat(fault(resolver, "1"), containsString("RepoFailure"));
      isUp.set(true);
      // Well short of the minute for which an absence is kept.
      for (int tries = 0; tries < 300 && !fault(resolver, "1").equals("none"); tries++) {
        Thread.sleep(50);
      }
      assertThat(fault(resolver, "1"), is("none"));
    }
  }

  @Test
  void anAbsenceIsRemembered() throws IOException {
    try (WebServer server = new WebServer(request -> MISSING)) {
      Resolver resolver = resolver(Duration.ofSeconds(60), repository(server.url(), 0, ""));
      assertThat(
          fault(resolver, "1") + fault(resolver, "2"),
          allOf(containsString("NotFound"), not(containsString("RepoFailure"))));
      assertThat(server.requests, hasSize(1));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{\"$ref\": \"SERVER/other\"}", "{\"$ref\": \"#\"}", "{\"pattern\": \"(\"}", "[]"})
  void aBrokenSchemaIsNamedAndNoReferenceIsFetched(String schema) throws IOException {
    try (WebServer server =
        new WebServer(
            request ->
                new WebServer.Reply(
                    200,
                    schema.replace("SERVER", "http://" + request.headers().get("Host").get(0))))) {
      assertThat(
          fault(resolver(Duration.ofSeconds(60), repository(server.url(), 0, "")), "1"),
          containsString("schemaIssues"));
      assertThat(server.requests, hasSize(1));
    }
  }

  @Test
  void theBuiltInEnvelopesKnowThePublishedParameters() throws IOException {
    Path versions =
        SharedData.find(
            "snowplow/iglu/schemas/com.snowplowanalytics.snowplow/payload_data/jsonschema");
    JsonNode newest = Run.json(Files.readString(versions.resolve("1-0-4"))).at("/items/properties");
    for (String version : List.of("1-0-0", "1-0-1", "1-0-2", "1-0-3", "1-0-4")) {
      JsonNode published =
          Run.json(Files.readString(versions.resolve(version))).at("/items/properties");
      for (Map.Entry<String, JsonNode> parameter : newest.properties()) {
        JsonNode items =
            Jsons.array()
                .add(
                    Jsons.object()
                        .put("e", "")
                        .put("p", "")
                        .put("tv", "")
                        .put(parameter.getKey(), ""));
        Entity batch = new Entity(SchemaKey.of(SchemaKey.SNOWPLOW, "payload_data", version), items);
        if (published.has(parameter.getKey())) {
          assertDoesNotThrow(() -> Envelopes.parameters(batch, 0));
        } else {
          assertThrows(Refusal.class, () -> Envelopes.parameters(batch, 0));
        }
      }
    }
  }
}
