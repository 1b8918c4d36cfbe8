package dev.footfall.adobe.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the values of one hit file into text. Only the values that are read must decode. */
public final class HitText {
  /** The lengths in bytes at which Adobe cuts a column's value, or a part of a list. */
  private static final int[] LIMITS = {100, 250, 255, 512};

  private static final int MOST_BYTES_LEFT_OF_A_CHARACTER = 3;
  private static final CharMatcher ENDS_A_PART = CharMatcher.anyOf(";,|=");

  private final Charset charset;
  private final boolean isUtf8;
  private final boolean fromSpreadsheet;
  private final TextCheck check;

  /** The row's value that says most of its encoding: one that is damaged, else one beyond ASCII. */
  private @Nullable String telling;

  /**
   * For the hits of a file or a topic.
   *
   * @param fromSpreadsheet whether values that hold a comma or a quote may have been put in quotes
   */
  public HitText(String source, Encoding encoding, boolean fromSpreadsheet, Consumer<String> warn) {
    this.charset = encoding.charset();
    this.isUtf8 = charset.equals(UTF_8);
    this.fromSpreadsheet = fromSpreadsheet;
    this.check = new TextCheck(source, encoding, warn);
  }

  Charset charset() {
    return charset;
  }

  /** The text of a value with its backslashes undone; null for Adobe's placeholders for none. */
  @Nullable String decode(byte[] bytes, int start, int length) {
    String text = Text.of(bytes, start, length, charset);
    if (Text.isDamaged(text)) {
      text = check.asAllowed(isUtf8 ? withoutCutCharacters(text) : text);
    }
    boolean isAscii =
        isUtf8 ? text.length() == length && text.indexOf(Text.DAMAGE) < 0 : TextCheck.isAscii(text);
    if (!isAscii && (telling == null || Text.isDamaged(text))) {
      telling = text;
    }
    if (bytes[start] == ':' && (text.equals("::hash::0") || text.equals("::empty::"))) {
      return null;
    }
    return fromSpreadsheet && bytes[start] == '"' ? unquote(text) : text;
  }

  void startRow() {
    telling = null;
  }

  /**
   * Throws {@link BadRowException} if a value that was read since the last check did not decode.
   */
  void checkRow(long line) {
    BadRowException fault = telling == null ? null : check.faultOf(telling, line);
    telling = null;
    if (fault != null) {
      throw fault;
    }
  }

  /** Refuses a file that is in another encoding. */
  void finishFile() {
    check.finish();
  }

  private static String withoutCutCharacters(String text) {
    StringBuilder kept = new StringBuilder();
    int partStart = 0;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      boolean isLast = at == text.length() - 1;
      if (next == Text.DAMAGE && (isLast || ENDS_A_PART.matches(text.charAt(at + 1)))) {
        if (!endsAtLimit(kept.substring(partStart)) && !(isLast && endsAtLimit(kept.toString()))) {
          return text;
        }
      } else {
        kept.append(next);
        partStart = ENDS_A_PART.matches(next) ? kept.length() : partStart;
      }
    }
    return kept.toString();
  }

  private static boolean endsAtLimit(String whole) {
    if (Text.isDamaged(whole)) {
      return false;
    }
    int bytes = Utf8.encodedLength(whole);
    return IntStream.of(LIMITS)
        .anyMatch(limit -> bytes < limit && limit - bytes <= MOST_BYTES_LEFT_OF_A_CHARACTER);
  }

  private static String unquote(String text) {
    if (text.length() < 2 || !text.endsWith("\"")) {
      return text;
    }
    String inner = text.substring(1, text.length() - 1);
    return inner.contains(",") || inner.contains("\"\"") ? inner.replace("\"\"", "\"") : text;
  }
}
