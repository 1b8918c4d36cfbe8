package dev.footfall.products.web.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.net.PercentEscaper;
import crawlercommons.filters.basic.BasicURLNormalizer;
import java.io.Serializable;
import java.net.IDN;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An absolute HTTP or HTTPS address with no password and no fragment. No other can be made. */
public final class Address implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int LONGEST = 4096;
  private static final Pattern PARTS =
      Pattern.compile(
          "(?is)(https?)://(\\[[\\p{XDigit}:.]+]|[^/?#:@\\\\]+)(?::(\\d{0,5}))?([/?][^#]*)?(?:#.*)?");
  private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final PercentEscaper ESCAPER = new PercentEscaper("-._~!$&'()*+,;=:@/?%", false);
  private static final Pattern TRACKING =
      Pattern.compile(
          "(?i)(utm_\\w+|gclid|gclsrc|gad_\\w+|dclid|gbraid|wbraid|fbclid|msclkid|ttclid|twclid|yclid|srsltid|mc_[ce]id|_ga|_gl|s_kwcid|ef_id)(=.*)?");
  private static final BasicURLNormalizer NORMALIZER = new BasicURLNormalizer();

  private final URI uri;

  private Address(URI uri) {
    this.uri = uri;
  }

  /** The address that a browser would take a text for, if it is one of ours. */
  public static Optional<Address> parse(String text) {
    Matcher parts = PARTS.matcher(text.strip());
    if (text.length() > LONGEST || !parts.matches()) {
      return Optional.empty();
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    String digits = Strings.nullToEmpty(parts.group(3));
    int usual = scheme.equals("https") ? 443 : 80;
    int port = digits.isEmpty() ? usual : Integer.parseInt(digits);
    String rest = Strings.nullToEmpty(parts.group(4));
    try {
      String host = IDN.toASCII(parts.group(2)).toLowerCase(Locale.ROOT);
      String origin = scheme + "://" + host + (port == usual ? "" : ":" + port);
      URI uri = new URI(origin + (rest.startsWith("/") ? "" : "/") + escape(rest));
      boolean sound =
          host.equals(uri.getHost()) && port <= 0xFFFF && uri.toString().length() <= LONGEST;
      // Normalizing would also merge doubled slashes, which servers tell apart.
      return sound
          ? Optional.of(new Address(rest.contains("./") ? uri.normalize() : uri))
          : Optional.empty();
    } catch (URISyntaxException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** A path and query with the escapes that an address has. */
  static String escape(String typed) {
    return ESCAPER.escape(LONE_PERCENT.matcher(typed).replaceAll("%25"));
  }

  /** A text that may quote what was no address, ready to be shown. */
  public static String hidePasswords(String text) {
    return text.replaceAll("//[^/?#]*@", "//***@");
  }

  /** A link, as seen from this address. */
  public Optional<Address> resolve(String link) {
    String reference = link.strip();
    try {
      return parse(
          new URL(uri.toURL(), reference.startsWith("?") ? uri.getRawPath() + reference : reference)
              .toString());
    } catch (MalformedURLException e) {
      return Optional.empty();
    }
  }

  /** The same page without the parameters that only track a visit. */
  public Address withoutTracking() {
    if (uri.getRawQuery() == null) {
      return this;
    }
    String query =
        Splitter.on('&')
            .splitToStream(uri.getRawQuery())
            .filter(parameter -> !TRACKING.matcher(parameter).matches())
            .collect(joining("&"));
    return new Address(
        URI.create(origin() + uri.getRawPath() + (query.isEmpty() ? "" : "?" + query)));
  }

  /** What a page's spellings share, whatever their scheme, escapes, tracking and last slash. */
  public String key() {
    String plain = withoutTracking().toString();
    String normal = requireNonNullElse(NORMALIZER.filter(plain), plain);
    return normal.substring(normal.indexOf("//") + 2).replaceFirst("/(?=\\?|$)", "");
  }

  /** The host, with its port unless that is the scheme's usual one. */
  public String host() {
    return uri.getRawAuthority();
  }

  /** The scheme and host, which is what a robots.txt speaks for. */
  public String origin() {
    return uri.getScheme() + "://" + host();
  }

  /** The path and query. */
  public String path() {
    return toString().substring(origin().length());
  }

  URI uri() {
    return uri;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Address that && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return uri.toString();
  }
}
