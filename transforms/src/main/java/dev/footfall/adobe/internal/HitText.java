package dev.footfall.adobe.internal;

import java.nio.charset.Charset;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a hit file's bytes become text.
 *
 * @param charset of the values
 * @param fromSpreadsheet whether values that hold a comma or a quote may have been put in quotes
 * @param warn told of bytes that are not valid in the charset
 */
public record HitText(Charset charset, boolean fromSpreadsheet, Consumer<String> warn) {
  private static final char REPLACEMENT = '\uFFFD';

  /** The text of a value with its backslashes undone; null for Adobe's placeholders for none. */
  @Nullable String decode(byte[] bytes, int start, int length) {
    String text = new String(bytes, start, length, charset);
    if (text.indexOf(REPLACEMENT) >= 0) {
      warn.accept(
          "Some text is not valid "
              + charset
              + ", and holds U+FFFD in its place. If the feed is Latin-1, pass --encoding=ISO-8859-1.");
    }
    if (bytes[start] == ':' && (text.equals("::hash::0") || text.equals("::empty::"))) {
      return null;
    }
    return fromSpreadsheet && bytes[start] == '"' ? unquote(text) : text;
  }

  private static String unquote(String text) {
    if (text.length() < 2 || !text.endsWith("\"")) {
      return text;
    }
    String inner = text.substring(1, text.length() - 1);
    return inner.contains(",") || inner.contains("\"\"") ? inner.replace("\"\"", "\"") : text;
  }
}
