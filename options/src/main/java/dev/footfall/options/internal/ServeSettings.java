package dev.footfall.options.internal;

import dev.footfall.options.ServeOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The checked flags of {@code serve}. A port that is null is not opened. */
public record ServeSettings(
    InetAddress address,
    @Nullable Integer httpPort,
    @Nullable Integer thriftPort,
    int maxConnections,
    Duration refresh,
    ShopFunnel funnel) {
  private static final int HTTP_PORT = 8080;
  private static final int THRIFT_PORT = 9090;
  private static final int LAST_PORT = 65_535;
  private static final int MOST_CONNECTIONS = 10_000;

  public static ServeSettings of(ServeOptions options) {
    Integer http = port("httpPort", options.getHttpPort());
    Integer thrift = port("thriftPort", options.getThriftPort());
    if (http == null && thrift == null) {
      http = HTTP_PORT;
      thrift = THRIFT_PORT;
    }
    int connections = options.getMaxConnections();
    FlagValues.checkCount("maxConnections", connections, MOST_CONNECTIONS);

    return new ServeSettings(
        address(FlagValues.required(options.getBind(), "bind", "127.0.0.1")),
        http,
        thrift,
        connections,
        FlagValues.duration("refresh", options.getRefresh()),
        ShopFunnel.of(options.getSteps(), options.getWindow()));
  }

  private static @Nullable Integer port(String flag, @Nullable Integer port) {
    if (port != null && (port < 0 || port > LAST_PORT)) {
      throw FlagValues.wrong(flag, port, "a port from 0 to " + LAST_PORT + ".");
    }
    return port;
  }

  private static InetAddress address(String text) {
    try {
      return InetAddress.getAllByName(text)[0];
    } catch (UnknownHostException e) {
      throw FlagValues.wrong("bind", text, "an address such as 127.0.0.1 or 0.0.0.0.");
    }
  }
}
