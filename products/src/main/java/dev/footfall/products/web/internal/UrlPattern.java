package dev.footfall.products.web.internal;

import com.google.common.base.Splitter;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * A whole URL, one with no scheme, or a path, in which {@code *} stands for any text.
 *
 * @param text as the user wrote it
 */
public record UrlPattern(String text) implements Serializable {
  /** Whether it matches the whole of an address. */
  public boolean matches(Address address) {
    // A browser shows /été where the address has escapes, and people copy what they see.
    return matches(text, address) || matches(Address.escape(text), address);
  }

  private static boolean matches(String pattern, Address address) {
    if (pattern.startsWith("/")) {
      return matches(pattern, address.path());
    }
    return matches(pattern, address.toString())
        || matches(pattern, address.host() + address.path());
  }

  // Taking each piece where it first fits is enough, and an outsider's URL cannot make it slow.
  private static boolean matches(String pattern, String url) {
    List<String> pieces = Splitter.on('*').splitToList(pattern);
    if (pieces.size() == 1 || !url.startsWith(pieces.get(0))) {
      return url.equals(pattern);
    }
    int at = pieces.get(0).length();
    for (String piece : pieces.subList(1, pieces.size() - 1)) {
      int found = url.indexOf(piece, at);
      if (found < 0) {
        return false;
      }
      at = found + piece.length();
    }
    String last = pieces.get(pieces.size() - 1);
    return url.length() - last.length() >= at && url.endsWith(last);
  }

  /** The host that it spells out in full, if it does. */
  public Optional<String> host() {
    String host = StringUtils.substringBefore(text.replaceFirst("^[a-z*]+://", ""), '/');
    return host.contains("*") ? Optional.empty() : NamedHosts.spell(host);
  }
}
