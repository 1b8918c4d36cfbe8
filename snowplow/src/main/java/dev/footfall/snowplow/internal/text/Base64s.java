package dev.footfall.snowplow.internal.text;

import com.google.common.base.CharMatcher;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Base64 as trackers send it: in either alphabet, with or without padding. */
public final class Base64s {
  private static final CharMatcher FILLER = CharMatcher.anyOf("=\r\n");

  private Base64s() {}

  /** The bytes, or null if it is not base64. */
  public static byte @Nullable [] decode(String text) {
    boolean isUrlSafe = text.indexOf('-') >= 0 || text.indexOf('_') >= 0;
    try {
      return (isUrlSafe ? Base64.getUrlDecoder() : Base64.getDecoder()).decode(text);
    } catch (IllegalArgumentException untidy) {
      // A plus that was not escaped in a query arrives as a space.
      return decodeStandard(
          FILLER.removeFrom(text).replace(' ', '+').replace('-', '+').replace('_', '/'));
    }
  }

  /** The text, or null if it is not UTF-8 in base64. */
  public static @Nullable String decodeText(String text) {
    byte[] bytes = decode(text);
    return bytes == null ? null : Texts.utf8(bytes);
  }

  private static byte @Nullable [] decodeStandard(String text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
