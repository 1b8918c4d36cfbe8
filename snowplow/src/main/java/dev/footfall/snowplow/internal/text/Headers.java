package dev.footfall.snowplow.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Request headers, each written {@code Name: value}. */
public final class Headers {
  private Headers() {}

  /** The values of the headers of a name, in any letter case. */
  public static List<String> named(List<String> headers, String name) {
    List<String> values = new ArrayList<>();
    for (String header : headers) {
      if (header.startsWith(":", name.length())
          && header.regionMatches(true, 0, name, 0, name.length())) {
        values.add(header.substring(name.length() + 1).strip());
      }
    }
    return values;
  }

  /** Each name with its value, in order. */
  public static List<Map.Entry<String, String>> split(List<String> headers) {
    List<Map.Entry<String, String>> pairs = new ArrayList<>();
    for (String header : headers) {
      int colon = header.indexOf(':');
      if (colon > 0) {
        pairs.add(
            Map.entry(header.substring(0, colon).strip(), header.substring(colon + 1).strip()));
      }
    }
    return pairs;
  }
}
