package dev.footfall.snowplow.internal.text;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** IP addresses as text. Nothing here asks DNS. */
public final class Addresses {
  private static final CharMatcher PADDING = CharMatcher.anyOf(" \t\"[");
  private static final CharMatcher END = CharMatcher.anyOf(" \t\"],;%");

  private Addresses() {}

  /** The address that a text starts with, less any quotes, brackets and port; null if none does. */
  public static @Nullable String first(String text) {
    String token = token(text);
    return InetAddresses.isInetAddress(token) ? token : null;
  }

  /** As {@link #first}, parsed. */
  public static @Nullable InetAddress parse(String text) {
    String address = first(text);
    return address == null ? null : InetAddresses.forString(address);
  }

  private static String token(String text) {
    String rest = PADDING.trimLeadingFrom(text);
    int end = END.indexIn(rest);
    String token = end < 0 ? rest : rest.substring(0, end);
    int colon = token.indexOf(':');
    return colon >= 0 && colon == token.lastIndexOf(':') ? token.substring(0, colon) : token;
  }
}
