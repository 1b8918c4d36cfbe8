package dev.footfall.products.web.internal;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Makes single requests, bounded in size and time. It is the only code that calls a host. */
final class Requests {
  private final NamedHosts named;
  private final HostPolicy hostPolicy;
  private final HttpClient client;

  Requests(NamedHosts named, HostPolicy hostPolicy) {
    this.named = named;
    this.hostPolicy = hostPolicy;
    this.client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(hostPolicy.timeout())
            .build();
  }

  void checkIsNamed(Address address) throws FetchFailure {
    if (!named.have(address)) {
      throw new FetchFailure(
          FetchFailure.Reason.HOST_NOT_NAMED, "to allow it, add --hosts=" + address.host());
    }
  }

  Reply get(Address address, Map<String, String> headers, int limit)
      throws FetchFailure, InterruptedException {
    checkIsNamed(address);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.uri())
            .header("User-Agent", hostPolicy.userAgent())
            .header("Accept-Encoding", "gzip");
    headers.forEach(request::header);
    CompletableFuture<HttpResponse<byte[]>> answer =
        client.sendAsync(request.build(), info -> new BoundedBody(limit));
    try {
      return new Reply(answer.get(hostPolicy.timeout().toMillis(), TimeUnit.MILLISECONDS), limit);
    } catch (TimeoutException e) {
      throw new FetchFailure(FetchFailure.Reason.TIMEOUT, "it took longer than --timeout");
    } catch (ExecutionException e) {
      throw new FetchFailure(
          FetchFailure.Reason.UNREACHABLE,
          ExceptionUtils.getMessage(e.getCause()).replaceFirst(": $", ""));
    } finally {
      answer.cancel(true);
    }
  }

  /** Hangs up on a body that passes the limit. */
  private static final class BoundedBody implements HttpResponse.BodySubscriber<byte[]> {
    private final CompletableFuture<byte[]> body = new CompletableFuture<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final int limit;
    private Flow.@Nullable Subscription subscription;

    BoundedBody(int limit) {
      this.limit = limit;
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription = given;
      given.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
      for (ByteBuffer buffer : buffers) {
        byte[] part = new byte[Math.min(buffer.remaining(), limit + 1 - bytes.size())];
        buffer.get(part);
        bytes.writeBytes(part);
      }
      if (bytes.size() > limit && !body.isDone()) {
        onComplete();
        requireNonNull(subscription).cancel();
      }
    }

    @Override
    public void onError(Throwable failure) {
      body.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
      body.complete(bytes.toByteArray());
    }

    @Override
    public CompletionStage<byte[]> getBody() {
      return body;
    }
  }
}
