package dev.footfall.touch;

import com.google.common.base.CharMatcher;
import com.google.common.net.InternetDomainName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The host and path of a web address. This is no URL parser: feeds cut addresses short or leave the
 * scheme out, and the host is still good.
 *
 * @param host in lower case, without a leading {@code www.}
 */
record Address(String host, String path) {
  private static final CharMatcher AFTER_HOST = CharMatcher.anyOf("/?#").precomputed();
  private static final CharMatcher AFTER_PATH = CharMatcher.anyOf("?#");

  /** Null if the text names no host. */
  static @Nullable Address of(@Nullable String url) {
    if (url == null) {
      return null;
    }
    int firstEnd = end(url, AFTER_HOST, 0);
    boolean hasScheme = url.startsWith("//", firstEnd);
    int start = hasScheme ? firstEnd + 2 : 0;
    int end = hasScheme ? end(url, AFTER_HOST, start) : firstEnd;
    String host = url.substring(Math.max(start, url.lastIndexOf('@', end - 1) + 1), end);
    int port = host.indexOf(':');
    host = (port < 0 ? host : host.substring(0, port)).toLowerCase(Locale.ROOT);
    if (host.isEmpty() || (!hasScheme && !isPublicName(host))) {
      return null;
    }
    return new Address(
        host.startsWith("www.") ? host.substring("www.".length()) : host,
        url.substring(end, end(url, AFTER_PATH, end)));
  }

  /** A quick test, for the usual referrer: whether two addresses agree up to their paths. */
  static boolean haveOneOrigin(String url, @Nullable String other) {
    int path = url.indexOf('/', "https://".length());
    return path > 0 && other != null && url.regionMatches(0, other, 0, path + 1);
  }

  /** Whether one owner has registered both hosts, as with a shop and its checkout's subdomain. */
  boolean isOfSameSite(Address other) {
    return host.equals(other.host)
        || (lastTwoLabels(host).equals(lastTwoLabels(other.host))
            && registered(host).equals(registered(other.host)));
  }

  private static int end(String url, CharMatcher ending, int from) {
    int end = ending.indexIn(url, from);
    return end < 0 ? url.length() : end;
  }

  private static boolean isPublicName(String host) {
    return host.indexOf('.') > 0
        && InternetDomainName.isValid(host)
        && InternetDomainName.from(host).hasPublicSuffix();
  }

  private static String lastTwoLabels(String host) {
    return host.substring(host.lastIndexOf('.', host.lastIndexOf('.') - 1) + 1);
  }

  private static String registered(String host) {
    if (!InternetDomainName.isValid(host)) {
      return host;
    }
    InternetDomainName name = InternetDomainName.from(host);
    return name.isUnderPublicSuffix() ? name.topPrivateDomain().toString() : lastTwoLabels(host);
  }
}
