package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import org.jspecify.annotations.Nullable;

/** Reads the tags and click ids in a landing page's address. */
public final class Utm {

  private Utm() {}

  /**
   * The decoded value of a query parameter, whose name may be in any letter case; null if it is
   * absent or empty. This is no URL parser: feeds cut addresses short, and those must be read too.
   */
  public static @Nullable String parameter(@Nullable String url, String name) {
    int query = url == null ? -1 : url.indexOf('?');
    if (url == null || query < 0) {
      return null;
    }
    int fragment = url.indexOf('#', query);
    int end = fragment < 0 ? url.length() : fragment;
    for (int start = query + 1; start < end; ) {
      int next = url.indexOf('&', start);
      int stop = next < 0 || next > end ? end : next;
      int equals = start + name.length();
      if (equals < stop
          && url.charAt(equals) == '='
          && url.regionMatches(true, start, name, 0, name.length())) {
        return equals + 1 == stop ? null : decode(url.substring(equals + 1, stop));
      }
      start = stop + 1;
    }
    return null;
  }

  /** Escapes that are broken, or are not UTF-8, stay as written, so that no two names merge. */
  private static String decode(String value) {
    try {
      String decoded = URLDecoder.decode(value, UTF_8);
      return decoded.indexOf(Text.REPLACEMENT) < 0 ? decoded : value;
    } catch (IllegalArgumentException brokenEscape) {
      return value;
    }
  }
}
