package dev.footfall.codec.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.codec.Encoder;
import java.util.HexFormat;
import org.apache.commons.codec.digest.MurmurHash3;

/** Hashes that are stored, so the function and its inputs must never change. */
public final class Hashes {
  private static final HexFormat HEX = HexFormat.of();

  private Hashes() {}

  /** The first half of the 128-bit MurmurHash3 of a range. */
  public static long of(byte[] bytes, int offset, int length) {
    return MurmurHash3.hash128x64(bytes, offset, length, 0)[0];
  }

  /** The first half of the 128-bit MurmurHash3 of a text in UTF-8. */
  public static long of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return of(bytes, 0, bytes.length);
  }

  /** 32 hex digits that stand for everything written to the encoder. */
  public static String id(Encoder parts) {
    long[] halves = MurmurHash3.hash128x64(parts.array(), 0, parts.size(), 0);
    return HEX.toHexDigits(halves[0]).concat(HEX.toHexDigits(halves[1]));
  }
}
