package dev.footfall.snowplow.internal.text;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Query strings, read as forms. Unlike in {@code URLDecoder}, a bare percent sign is itself, and so
 * are escapes that are no text in the charset.
 */
public final class Queries {
  private Queries() {}

  /** A key, and its value unless it had no equals sign. */
  public record Pair(String name, @Nullable String value) {}

  public static List<Pair> pairs(@Nullable String query, Charset charset) {
    return pairs(query, charset, escapes -> {});
  }

  /** Also tells a consumer of the escapes that are no text. */
  public static List<Pair> pairs(
      @Nullable String query, Charset charset, Consumer<String> undecodable) {
    List<Pair> pairs = new ArrayList<>();
    for (int start = 0; query != null && start < query.length(); ) {
      int ampersand = query.indexOf('&', start);
      String pair = query.substring(start, ampersand < 0 ? query.length() : ampersand);
      int equals = pair.indexOf('=');
      if (equals >= 0) {
        pairs.add(
            new Pair(
                decode(pair.substring(0, equals), charset, undecodable),
                decode(pair.substring(equals + 1), charset, undecodable)));
      } else if (!pair.isEmpty()) {
        pairs.add(new Pair(decode(pair, charset, undecodable), null));
      }
      start += pair.length() + 1;
    }
    return pairs;
  }

  public static Map<String, String> values(@Nullable String query, Charset charset) {
    return values(pairs(query, charset));
  }

  /** Each key's last value. Keys that have none are left out. */
  public static Map<String, String> values(List<Pair> pairs) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Pair pair : pairs) {
      if (pair.value() != null) {
        values.put(pair.name(), pair.value());
      }
    }
    return values;
  }

  public static String decode(String text, Charset charset) {
    return decode(text, charset, escapes -> {});
  }

  private static String decode(String text, Charset charset, Consumer<String> undecodable) {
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
      String meant = Texts.decode(ByteBuffer.wrap(run, 0, length), charset);
      if (meant == null) {
        meant = spaced.substring(percent, done);
        undecodable.accept(meant);
      }
      decoded.append(meant);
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
