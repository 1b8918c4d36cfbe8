package dev.footfall.snowplow.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A URL as browsers report them, which {@code java.net.URI} often refuses or gives no host. Its
 * parts stay encoded, and characters that a URL may not hold are escaped.
 *
 * @param text the whole URL, escaped
 */
public record Url(
    String text,
    @Nullable String scheme,
    @Nullable String host,
    int port,
    @Nullable String path,
    @Nullable String query,
    @Nullable String fragment) {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*");
  private static final Pattern BRACKETED =
      Pattern.compile("\\[[0-9A-Fa-f:.]+(%[\\w.%]+)?](:\\d*)?");
  private static final CharMatcher PATH_MARKS = CharMatcher.anyOf("-_.!~*'();/?:@&=+$,");
  private static final CharMatcher IN_PATH =
      PATH_MARKS
          .or(CharMatcher.inRange('a', 'z'))
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .precomputed();
  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

  /** Null if it has a malformed scheme or IPv6 address. */
  public static @Nullable Url parse(String sent) {
    String url = sent.strip();
    int hash = indexOrEnd(url, '#', 0, url.length());
    int question = indexOrEnd(url, '?', 0, hash);
    int colon = indexOrEnd(url, ':', 0, question);
    String scheme = colon < indexOrEnd(url, '/', 0, question) ? url.substring(0, colon) : null;
    if (scheme != null && !SCHEME.matcher(scheme).matches()) {
      return null;
    }
    int start = scheme == null ? 0 : colon + 1;
    boolean hasAuthority = url.startsWith("//", start);
    int slash = hasAuthority ? indexOrEnd(url, '/', start + 2, question) : start;
    String authority = hasAuthority ? escape(url.substring(start + 2, slash), true) : "";
    String path = escape(url.substring(slash, question), false);
    String query = question < hash ? escape(url.substring(question + 1, hash), true) : null;
    String fragment = hash < url.length() ? escape(url.substring(hash + 1), true) : null;
    String text =
        url.substring(0, hasAuthority ? start + 2 : start)
            + authority
            + path
            + (query == null ? "" : "?" + query)
            + (fragment == null ? "" : "#" + fragment);

    String server = authority.substring(authority.lastIndexOf('@') + 1);
    if (server.startsWith("[") && !BRACKETED.matcher(server).matches()) {
      return null;
    }
    int portColon = server.lastIndexOf(':');
    Integer port = portColon < 0 ? null : Ints.tryParse(server.substring(portColon + 1));
    boolean hasPort = port != null && port >= 0;
    String host = hasPort || server.endsWith(":") ? server.substring(0, portColon) : server;
    int usualPort = "https".equalsIgnoreCase(scheme) ? 443 : 80;
    // As in about:blank or mailto:, what follows the scheme is neither a path nor a query.
    boolean isOpaque = scheme != null && !url.startsWith("/", start);
    return new Url(
        text,
        scheme,
        Strings.emptyToNull(host),
        port != null && hasPort ? port : usualPort,
        isOpaque ? null : Strings.emptyToNull(path),
        isOpaque ? null : Strings.emptyToNull(query),
        Strings.emptyToNull(fragment));
  }

  private static int indexOrEnd(String text, char wanted, int from, int end) {
    int at = text.indexOf(wanted, from);
    return at < 0 ? end : Math.min(at, end);
  }

  private static String escape(String part, boolean allowsBrackets) {
    StringBuilder escaped = null;
    int done = 0;
    for (int i = 0; i < part.length(); i++) {
      char next = part.charAt(i);
      boolean isLegal =
          IN_PATH.matches(next)
              || Queries.isEscape(part, i)
              || (allowsBrackets && (next == '[' || next == ']'))
              || (next > 127 && !Character.isSpaceChar(next) && !Character.isISOControl(next));
      if (!isLegal) {
        escaped = escaped == null ? new StringBuilder() : escaped;
        ESCAPES.formatHex(escaped.append(part, done, i), String.valueOf(next).getBytes(UTF_8));
        done = i + 1;
      }
    }
    return escaped == null ? part : escaped.append(part, done, part.length()).toString();
  }
}
