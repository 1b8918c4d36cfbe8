package dev.footfall.serving.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.serving.internal.api.Api;
import dev.footfall.serving.internal.api.RequestFailure;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** HTTP, by Jetty. */
public final class HttpListener implements Listener {
  private static final Duration IDLE = Duration.ofMinutes(1);
  private static final int SPARE_THREADS = 16;

  private final Server server;
  private final int port;

  /** Starts to listen. */
  public HttpListener(InetSocketAddress address, int mostConnections, Api api) throws IOException {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(Api.MOST_REQUEST_BYTES);
    server = new Server(new QueuedThreadPool(mostConnections + SPARE_THREADS));
    ServerConnector connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
    connector.setHost(address.getAddress().getHostAddress());
    connector.setPort(address.getPort());
    connector.setAcceptQueueSize(mostConnections);
    connector.setIdleTimeout(IDLE.toMillis());
    connector.setShutdownIdleTimeout(100);
    connector.addEventListener(new Limit(mostConnections));
    server.addConnector(connector);
    server.setHandler(new GracefulHandler(new HttpRoutes(api)));
    server.setErrorHandler(HttpRoutes::explainError);
    server.setStopTimeout(Api.GRACE.toMillis());
    connector.open();
    port = connector.getLocalPort();
    try {
      server.start();
    } catch (Exception e) {
      connector.close();
      throw new IOException("The HTTP server did not start", e);
    }
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public void close() throws IOException {
    try {
      server.stop();
    } catch (Exception e) {
      throw new IOException("Some HTTP requests were cut short", e);
    }
  }

  /** Jetty's own limit leaves clients waiting, where this tells them at once. */
  private static final class Limit implements Connection.Listener {
    private final AtomicInteger open = new AtomicInteger();
    private final int most;
    private final byte[] reply;

    Limit(int most) {
      String body = tooManyConnections(most).toJson();
      this.most = most;
      this.reply =
          ("HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n"
                  + "Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s")
              .formatted(body.length(), body)
              .getBytes(UTF_8);
    }

    @Override
    public void onOpened(Connection connection) {
      if (open.incrementAndGet() > most) {
        try {
          connection.getEndPoint().flush(ByteBuffer.wrap(reply));
        } catch (IOException expected) {
          // The client has gone already.
        }
        connection.getEndPoint().close();
      }
    }

    @Override
    public void onClosed(Connection connection) {
      open.decrementAndGet();
    }
  }

  static RequestFailure tooManyConnections(int most) {
    return new RequestFailure(
        Kind.UNAVAILABLE,
        "The limit of "
            + most
            + " open connections is reached. Close some, or raise --maxConnections.");
  }
}
