package dev.footfall.codec.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.footfall.codec.Encoder;
import java.util.HexFormat;

/** Hashes that are stored, so the function and its inputs must never change. */
public final class Hashes {
  private static final Hasher128 MURMUR = Hashing.murmur3_128();
  private static final HexFormat HEX = HexFormat.of();

  private Hashes() {}

  /** The first half of the 128-bit MurmurHash3 of a range. */
  public static long of(byte[] bytes, int offset, int length) {
    return MURMUR.hashBytesToLong(bytes, offset, length);
  }

  /** The first half of the 128-bit MurmurHash3 of a text in UTF-8. */
  public static long of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return of(bytes, 0, bytes.length);
  }

  /** 32 hex digits that stand for everything written to the encoder. */
  public static String id(Encoder parts) {
    HashValue128 halves = MURMUR.hashBytesTo128Bits(parts.array(), 0, parts.size());
    return HEX.toHexDigits(halves.getLeastSignificantBits())
        .concat(HEX.toHexDigits(halves.getMostSignificantBits()));
  }
}
