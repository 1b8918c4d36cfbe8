package dev.footfall.serving.internal.server;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import dev.footfall.options.internal.ServeSettings;
import dev.footfall.serving.internal.api.Api;
import dev.footfall.serving.internal.api.Tokens;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A store behind its open ports. */
public final class Server implements Closeable {
  private final InetAddress address;
  private final Store store;
  private final Map<String, Listener> listeners = new LinkedHashMap<>();

  private interface Opener {
    Listener open(InetSocketAddress address, int mostConnections, Api api) throws IOException;
  }

  /** Starts to serve a store, which is closed with the server. */
  public Server(Store store, Tokens tokens, ServeSettings settings) throws IOException {
    this.address = settings.address();
    this.store = store;
    try {
      tokens.checkCovers(address);
      Api api = new Api(store, tokens, settings.funnel());
      open("http", settings.httpPort(), HttpListener::new, settings, api);
      open("thrift", settings.thriftPort(), ThriftListener::new, settings, api);
    } catch (UnusableInputException e) {
      close();
      throw e;
    }
  }

  private void open(
      String protocol, @Nullable Integer port, Opener opener, ServeSettings settings, Api api) {
    try {
      if (port != null) {
        listeners.put(
            protocol,
            opener.open(new InetSocketAddress(address, port), settings.maxConnections(), api));
      }
    } catch (IOException e) {
      throw new UnusableInputException(
          "Cannot listen on port %d of %s: %s. Check --bind, or name another --%sPort."
              .formatted(
                  port,
                  address.getHostAddress(),
                  Throwables.getRootCause(e).getMessage(),
                  protocol),
          e);
    }
  }

  /** Where it listens, as {@code http://host:port} and {@code thrift://host:port}. */
  public List<String> addresses() {
    return listeners.entrySet().stream()
        .map(
            listener ->
                listener.getKey()
                    + "://"
                    + InetAddresses.toUriString(address)
                    + ":"
                    + listener.getValue().port())
        .toList();
  }

  @Override
  public void close() throws IOException {
    try (store) {
      IOUtils.close(listeners.values().toArray(Closeable[]::new));
    }
  }
}
