package dev.footfall.snowplow.internal.enrichment;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;

import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.Run;
import dev.footfall.snowplow.WebServer;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiRequestTest {
  private static final String PRODUCT = "{\"product\": {\"sku\": \"SKU-1\", \"price\": 5}}";
  @TempDir Path folder;

  private EnrichConfig config(String url, String method, int timeout, boolean ignoreOnError)
      throws IOException {
    return Run.config(
        SnowplowSetup.in(folder)
            .enrichment(
                "api_request_enrichment_config",
                "1-0-2",
                """
        {"inputs": [{"key": "user", "pojo": {"field": "user_id"}}],
         "api": {"http": {"method": "%s", "uri": "%s/users/{{user}}?key=s3cret", "timeout": %d,
           "authentication": {"httpBasic": {"username": "me", "password": "s3cret"}}}},
         "outputs": [{"schema": "iglu:com.example/product/jsonschema/1-0-0", "json": {"jsonPath": "$.product"}}],
         "cache": {"size": 100, "ttl": 600}, "ignoreOnError": %s}"""
                    .formatted(method, url, timeout, ignoreOnError)));
  }

  private static CollectorRecord[] users(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Run.view("uid", "u" + i))
        .toArray(CollectorRecord[]::new);
  }

  @Test
  void asksOnceForEachInputAndNotAtAllWithoutOne() throws IOException {
    try (WebServer api = new WebServer(request -> new WebServer.Reply(200, PRODUCT))) {
      CollectorRecord known = Run.view("uid", "a/b c");
      Run run = Run.of(config(api.url(), "POST", 30_000, false), known, known, known, Run.view());
      assertThat(api.requests, hasSize(1));
      assertThat(api.requests.get(0).target(), is("/users/a%2Fb+c?key=s3cret"));
      assertThat(api.requests.get(0).body(), is("{\"user\":\"a/b c\"}"));
      assertThat(
          api.requests.get(0).headers().get("Authorization"), contains("Basic bWU6czNjcmV0"));
      assertThat(
          run.good.get(2).get("derived_contexts"),
          is(Run.contexts("product", "{\"sku\":\"SKU-1\",\"price\":5}")));
      assertThat(run.good.get(3).get("derived_contexts"), is(nullValue()));
    }
  }

  @Test
  void callsAreConcurrentUpToTheLimitAndKeepTheirOrder() throws IOException {
    AtomicInteger underWay = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    CountDownLatch full = new CountDownLatch(4);
    try (WebServer api =
        new WebServer(
            request -> {
              most.accumulateAndGet(underWay.incrementAndGet(), Math::max);
              full.countDown();
              full.await();
              underWay.decrementAndGet();
              return new WebServer.Reply(200, PRODUCT);
            })) {
      Run run = Run.of(config(api.url(), "GET", 30_000, false).withConcurrentCalls(4), users(20));
      assertThat(
          run.good.stream().map(event -> event.get("user_id")).toList(),
          is(IntStream.range(0, 20).mapToObj(i -> "u" + i).toList()));
      assertThat(most.get(), is(4));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "500, {}, 1, status 500",
    "200, <html>, 1, invalid JSON",
    "200, {}, 1, nothing at",
    "200, 1, 5000000, more than"
  })
  void aWrongReplyIsABadRowUnlessErrorsAreIgnored(int status, String body, int times, String reason)
      throws IOException {
    try (WebServer api =
        new WebServer(request -> new WebServer.Reply(status, body.repeat(times)))) {
      assertThat(
          Run.of(config(api.url(), "GET", 30_000, false), users(1)).failure("enrichment_failures"),
          allOf(containsString(reason), not(containsString("s3cret"))));
      assertThat(
          Run.of(config(api.url(), "GET", 30_000, true), users(1)).event().get("derived_contexts"),
          is(nullValue()));
    }
  }

  @Test
  void aSilentServerIsSoonLeftAlone() throws IOException {
    try (WebServer api =
        new WebServer(
            request -> {
              new CountDownLatch(1).await();
              throw new AssertionError();
            })) {
      Run run = Run.of(config(api.url(), "GET", 100, false).withConcurrentCalls(2), users(200));
      assertThat(run.bad, hasSize(200));
      assertThat(run.bad.get(0).json(), containsString("did not answer in 100 ms"));
      assertThat(api.requests.size(), lessThan(20));
    }
  }

  @Test
  void aValueCannotClimbThePath() throws IOException {
    try (WebServer api = new WebServer(request -> new WebServer.Reply(200, PRODUCT))) {
      Run run = Run.of(config(api.url(), "GET", 30_000, false), Run.view("uid", ".."));

      assertThat(run.failure("enrichment_failures"), containsString("another path"));
      assertThat(api.requests, hasSize(0));
    }
  }
}
