package dev.footfall.snowplow.internal.http;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls a server, with limits on the whole exchange's time and on the reply's size. Its messages
 * name the host alone, as the rest of an address may hold a key.
 */
public final class Endpoint {
  private static final Supplier<HttpClient> FOLLOWING = client(HttpClient.Redirect.NORMAL);
  private static final Supplier<HttpClient> STAYING = client(HttpClient.Redirect.NEVER);

  private final HttpClient client;
  private final Map<String, String> credentials;
  private final Duration timeout;
  private final int largestReply;

  /** With headers that prove who is calling. They never follow a redirect. */
  public Endpoint(Map<String, String> credentials, Duration timeout, int largestReply) {
    this.client = (credentials.isEmpty() ? FOLLOWING : STAYING).get();
    this.credentials = credentials;
    this.timeout = timeout;
    this.largestReply = largestReply;
  }

  /** What a server answered. */
  public static final class Reply {
    private final String host;
    private final int status;
    private final byte[] body;

    Reply(String host, int status, byte[] body) {
      this.host = host;
      this.status = status;
      this.body = body;
    }

    public int status() {
      return status;
    }

    public byte[] successfulBody() throws IOException {
      if (status / 100 != 2) {
        throw new IOException(host + " answered with status " + status);
      }
      return body;
    }
  }

  /** Throws {@link HttpTimeoutException} if the whole reply has not come in time. */
  public Reply send(String method, URI uri, @Nullable String json) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri)
            .method(
                method,
                json == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(json));
    credentials.forEach(request::header);
    if (json != null) {
      request.header("Content-Type", "application/json");
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    AtomicBoolean tooLarge = new AtomicBoolean();
    Consumer<byte[]> keep =
        chunk -> {
          if (chunk.length > largestReply - body.size()) {
            tooLarge.set(true);
            throw new IllegalStateException();
          }
          body.writeBytes(chunk);
        };
    CompletableFuture<HttpResponse<Void>> exchange =
        client.sendAsync(
            request.build(),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(chunk -> chunk.ifPresent(keep)));
    String host = uri.getHost();
    try {
      int status = exchange.get(timeout.toMillis(), TimeUnit.MILLISECONDS).statusCode();
      return new Reply(host, status, body.toByteArray());
    } catch (TimeoutException e) {
      throw new HttpTimeoutException(host + " did not answer in " + timeout.toMillis() + " ms");
    } catch (ExecutionException e) {
      if (tooLarge.get()) {
        throw new IOException(host + " answered with more than " + largestReply + " bytes");
      }
      throw new IOException(
          e.getCause() instanceof ConnectException
              ? "cannot connect to " + host
              : "the call to "
                  + host
                  + " failed: "
                  + Throwables.getRootCause(e).getClass().getSimpleName());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      // Not an IOException, which would turn the events of a cancelled job into bad rows.
      throw new CancellationException("interrupted");
    } finally {
      exchange.cancel(true);
    }
  }

  private static Supplier<HttpClient> client(HttpClient.Redirect redirects) {
    return Suppliers.memoize(
        () ->
            HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(redirects)
                .build());
  }
}
