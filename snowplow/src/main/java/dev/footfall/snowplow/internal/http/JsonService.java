package dev.footfall.snowplow.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failsafe.CircuitBreaker;
import dev.footfall.snowplow.internal.text.Jsons;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A server that is asked about single events. One that has stopped answering is given a rest, so
 * that each event does not wait out the time limit.
 */
public final class JsonService {
  private static final int LARGEST_REPLY = 4 << 20;
  private static final int SILENT_ROUNDS = 3;
  private static final Duration REST = Duration.ofSeconds(10);

  private final Endpoint endpoint;
  private final Semaphore calls;
  private final CircuitBreaker<Void> breaker;

  /** With the process's limit on calls under way. */
  public JsonService(Map<String, String> credentials, Duration timeout, CallLimit limit) {
    this.endpoint = new Endpoint(credentials, timeout, LARGEST_REPLY);
    this.calls = limit.permits();
    this.breaker =
        CircuitBreaker.<Void>builder()
            .withFailureThreshold(SILENT_ROUNDS * limit.most())
            .withSuccessThreshold(1)
            .withDelay(REST)
            .build();
  }

  public JsonNode call(String method, URI uri, @Nullable String json) throws IOException {
    try {
      return Jsons.parse(send(method, uri, json).successfulBody());
    } catch (Jsons.NotJsonException e) {
      throw new IOException(uri.getHost() + " answered with " + e.reason());
    }
  }

  private Endpoint.Reply send(String method, URI uri, @Nullable String json) throws IOException {
    if (!breaker.tryAcquirePermit()) {
      throw new IOException(uri.getHost() + " was not called, as its last calls all timed out");
    }
    boolean timedOut = false;
    calls.acquireUninterruptibly();
    try {
      return endpoint.send(method, uri, json);
    } catch (HttpTimeoutException e) {
      timedOut = true;
      throw e;
    } finally {
      calls.release();
      if (timedOut) {
        breaker.recordFailure();
      } else {
        breaker.recordSuccess();
      }
    }
  }
}
