package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.event.Event;
import java.net.URLDecoder;
import org.jspecify.annotations.Nullable;

/** Reads the campaign and channel that a landing page's address names. */
public final class Utm {
  private Utm() {}

  /** Sets them from {@code utm_campaign} and {@code utm_medium}, if the address has either. */
  public static void apply(@Nullable String url, Event.Builder event) {
    int query = url == null ? -1 : url.indexOf('?');
    if (url == null
        || query < 0
        || (url.indexOf("utm_", query) < 0 && url.indexOf("UTM_", query) < 0)) {
      return;
    }
    event.campaign(parameter(url, query, "utm_campaign="));
    event.channel(parameter(url, query, "utm_medium="));
  }

  // Not a URL parser: feeds cut addresses at 255 characters, and those must still be read.
  private static @Nullable String parameter(String url, int query, String prefix) {
    int fragment = url.indexOf('#', query);
    int end = fragment < 0 ? url.length() : fragment;
    for (int start = query + 1; start < end; ) {
      int next = url.indexOf('&', start);
      int stop = next < 0 || next > end ? end : next;
      if (url.regionMatches(true, start, prefix, 0, prefix.length())) {
        return decode(url.substring(start + prefix.length(), stop));
      }
      start = stop + 1;
    }
    return null;
  }

  private static String decode(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException brokenEscape) {
      return value;
    }
  }
}
