package dev.footfall.snowplow.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** UUIDs as text. */
public final class Uuids {
  private static final int LENGTH = 36;

  private Uuids() {}

  /** In lower case; null unless it is hex digits in groups of 8, 4, 4, 4 and 12. */
  public static @Nullable String canonical(String text) {
    if (text.length() != LENGTH) {
      return null;
    }
    for (int i = 0; i < LENGTH; i++) {
      boolean isGap = i == 8 || i == 13 || i == 18 || i == 23;
      if (isGap ? text.charAt(i) != '-' : !HexFormat.isHexDigit(text.charAt(i))) {
        return null;
      }
    }
    return text.toLowerCase(Locale.ROOT);
  }

  /** An id that looks random, as Snowplow's are, but is the same for the same seed. */
  public static String derived(String seed) {
    long[] halves = MurmurHash3.hash128x64(seed.getBytes(UTF_8));
    return new UUID((halves[0] & ~0xF000L) | 0x4000L, (halves[1] >>> 2) | Long.MIN_VALUE)
        .toString();
  }
}
