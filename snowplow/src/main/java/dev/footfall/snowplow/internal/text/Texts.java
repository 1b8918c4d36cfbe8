package dev.footfall.snowplow.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Bytes as text, with no character ever replaced. */
public final class Texts {
  private Texts() {}

  /** Null if the bytes are not UTF-8. */
  public static @Nullable String utf8(byte[] bytes) {
    return decode(ByteBuffer.wrap(bytes), UTF_8);
  }

  /** Null if the bytes are not of the charset. */
  public static @Nullable String decode(ByteBuffer bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      return null;
    }
  }

  /** A line as a bad row keeps it: as it is, or in base64 if it is not text. */
  public static String orBase64(byte[] line) {
    String text = utf8(line);
    return text != null ? text : Base64.getEncoder().encodeToString(line);
  }
}
