package dev.footfall.snowplow.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.footfall.source.internal.Text;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Bytes as text, with no character ever replaced. */
public final class Texts {
  private static final CharMatcher SURROGATES =
      CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE);
  private static final Pattern HALF = Pattern.compile("\\p{Cs}");

  private Texts() {}

  /**
   * Changes each half of a character, which a tracker leaves when it cuts a text inside an emoji,
   * and which UTF-8 would write as a question mark.
   */
  public static String changeHalves(String text, IntFunction<String> change) {
    return SURROGATES.matchesNoneOf(text)
        ? text
        : HALF.matcher(text)
            .replaceAll(half -> Matcher.quoteReplacement(change.apply(half.group().charAt(0))));
  }

  /** Null if the bytes are not UTF-8. */
  public static @Nullable String utf8(byte[] bytes) {
    return decode(ByteBuffer.wrap(bytes), UTF_8);
  }

  /** Null if the bytes are not of the charset. */
  public static @Nullable String decode(ByteBuffer bytes, Charset charset) {
    String text =
        Text.of(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), charset);
    return Text.isDamaged(text) ? null : text;
  }

  /** A line as a bad row keeps it: as it is, or in base64 if it is not text. */
  public static String orBase64(byte[] line) {
    String text = utf8(line);
    return text != null ? text : Base64.getEncoder().encodeToString(line);
  }
}
