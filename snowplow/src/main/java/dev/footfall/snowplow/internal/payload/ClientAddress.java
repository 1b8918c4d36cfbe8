package dev.footfall.snowplow.internal.payload;

import dev.footfall.snowplow.internal.text.Addresses;
import dev.footfall.snowplow.internal.text.Headers;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a client's address behind proxies. */
public final class ClientAddress {
  private static final Pattern FOR = Pattern.compile("(?i)(?:^|[;,\\s])for=");

  private ClientAddress() {}

  /** The first address of X-Forwarded-For, else of Forwarded, else the connection's. */
  public static @Nullable String of(List<String> headers, @Nullable String connected) {
    for (String value : Headers.named(headers, "X-Forwarded-For")) {
      String address = Addresses.first(value);
      if (address != null) {
        return address;
      }
    }
    for (String value : Headers.named(headers, "Forwarded")) {
      Matcher found = FOR.matcher(value);
      String address = found.find() ? Addresses.first(value.substring(found.end())) : null;
      if (address != null) {
        return address;
      }
    }
    return connected;
  }
}
