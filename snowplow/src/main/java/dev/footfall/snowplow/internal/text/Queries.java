package dev.footfall.snowplow.internal.text;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Query strings, read as forms. Unlike in {@code URLDecoder}, a bare percent sign is itself. */
public final class Queries {
  private Queries() {}

  /** A key, and its value unless it had no equals sign. */
  public record Pair(String name, @Nullable String value) {}

  public static List<Pair> pairs(@Nullable String query, Charset charset) {
    List<Pair> pairs = new ArrayList<>();
    for (int start = 0; query != null && start < query.length(); ) {
      int ampersand = query.indexOf('&', start);
      String pair = query.substring(start, ampersand < 0 ? query.length() : ampersand);
      int equals = pair.indexOf('=');
      if (equals >= 0) {
        pairs.add(
            new Pair(
                decode(pair.substring(0, equals), charset),
                decode(pair.substring(equals + 1), charset)));
      } else if (!pair.isEmpty()) {
        pairs.add(new Pair(decode(pair, charset), null));
      }
      start += pair.length() + 1;
    }
    return pairs;
  }

  /** Each key's last value. Keys that have none are left out. */
  public static Map<String, String> values(@Nullable String query, Charset charset) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Pair pair : pairs(query, charset)) {
      if (pair.value() != null) {
        values.put(pair.name(), pair.value());
      }
    }
    return values;
  }

  public static String decode(String text, Charset charset) {
    String spaced = text.replace('+', ' ');
    int percent = spaced.indexOf('%');
    if (percent < 0) {
      return spaced;
    }
    StringBuilder decoded = new StringBuilder(spaced.length());
    byte[] run = new byte[spaced.length() / 3];
    int done = 0;
    while (percent >= 0) {
      decoded.append(spaced, done, percent);
      int length = 0;
      for (done = percent; isEscape(spaced, done); done += 3) {
        run[length++] = (byte) HexFormat.fromHexDigits(spaced, done + 1, done + 3);
      }
      decoded.append(new String(run, 0, length, charset));
      percent = spaced.indexOf('%', Math.max(done, percent + 1));
    }
    return decoded.append(spaced, done, spaced.length()).toString();
  }

  /** Whether a percent sign and two hex digits start at an index. */
  static boolean isEscape(String text, int at) {
    return at + 2 < text.length()
        && text.charAt(at) == '%'
        && HexFormat.isHexDigit(text.charAt(at + 1))
        && HexFormat.isHexDigit(text.charAt(at + 2));
  }
}
