package dev.footfall.source.internal;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Turns users' bytes into text. Where they do not decode, the decoder leaves half a surrogate pair.
 * No valid text has one, so a reader can reject just that row, and a real U+FFFD is no fault.
 */
public final class Text {
  /** The character that stands for what was lost, where that is allowed. */
  public static final char REPLACEMENT = 0xFFFD;

  /** What is left in place of bytes that do not decode. */
  public static final char DAMAGE = Character.MAX_HIGH_SURROGATE;

  private static final Pattern HALF_A_PAIR = Pattern.compile("\\p{Cs}");

  private Text() {}

  /** A stream past its byte order mark, and the charset that the mark names, or else the user. */
  public record Source(InputStream bytes, Charset charset) {
    public static Source of(InputStream in, Charset unmarked) throws IOException {
      BOMInputStream bytes =
          BOMInputStream.builder()
              .setInputStream(in)
              .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE)
              .get();
      return new Source(
          bytes, bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : unmarked);
    }

    public Reader reader() {
      return new InputStreamReader(bytes, decoder(charset));
    }
  }

  /** A record, a small file or the start of a large one, which may have a byte order mark. */
  public static String ofWhole(byte[] bytes, Charset unmarked) {
    if (bytes.length == 0 || (bytes[0] & 0xFF) < 0xEF) {
      return of(bytes, 0, bytes.length, unmarked);
    }
    try {
      Source source = Source.of(new ByteArrayInputStream(bytes), unmarked);
      byte[] rest = source.bytes().readAllBytes();
      return of(rest, 0, rest.length, source.charset());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One value. */
  public static String of(byte[] bytes, int start, int length, Charset charset) {
    // This gives the decoder's text several times as fast, but cannot tell damage from U+FFFD.
    String text = new String(bytes, start, length, charset);
    try {
      return text.indexOf(REPLACEMENT) < 0
          ? text
          : decoder(charset).decode(ByteBuffer.wrap(bytes, start, length)).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalStateException(e);
    }
  }

  private static CharsetDecoder decoder(Charset charset) {
    return charset
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE)
        .replaceWith(String.valueOf(DAMAGE));
  }

  public static boolean isDamaged(String text) {
    return text.indexOf(DAMAGE) >= 0 && HALF_A_PAIR.matcher(text).find();
  }

  /** For a reject or a message: the text with a question mark at each damage. */
  public static String shown(String text) {
    return replaceDamage(text, '?');
  }

  static String replaceDamage(String text, char with) {
    return text.indexOf(DAMAGE) < 0
        ? text
        : HALF_A_PAIR.matcher(text).replaceAll(String.valueOf(with));
  }
}
