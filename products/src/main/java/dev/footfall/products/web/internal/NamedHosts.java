package dev.footfall.products.web.internal;

import java.io.Serializable;
import java.util.Optional;
import java.util.Set;

/**
 * The hosts that the user named, which are the only ones that are ever called.
 *
 * @param names as {@link Address#host} gives them; {@code *.} before one stands for its subdomains
 */
public record NamedHosts(Set<String> names) implements Serializable {
  private static final String SUBDOMAINS = "*.";

  /** A host as users write it, alone or as an address, in its one spelling. */
  public static Optional<String> spell(String typed) {
    String text = typed.strip();
    if (text.startsWith(SUBDOMAINS)) {
      return spell(text.substring(SUBDOMAINS.length())).map(host -> SUBDOMAINS + host);
    }
    String scheme = text.endsWith(":443") ? "https://" : "http://";
    return Address.parse(text.contains("://") ? text : scheme + text)
        .filter(address -> address.path().equals("/"))
        .map(Address::host);
  }

  /** Whether an address is on one of them. A host with no port has only the usual two. */
  public boolean have(Address address) {
    String host = address.host();
    for (int dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) {
      if (names.contains(SUBDOMAINS + host.substring(dot + 1))) {
        return true;
      }
    }
    return names.contains(host);
  }
}
