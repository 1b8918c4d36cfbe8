package dev.footfall.source.internal;

import java.nio.charset.Charset;

/**
 * How bytes become text.
 *
 * @param charset of text that has no byte order mark
 * @param allowDamaged whether bytes that do not decode become U+FFFD, and cost no row
 */
public record Encoding(Charset charset, boolean allowDamaged) {
  public static Encoding strict(Charset charset) {
    return new Encoding(charset, /* allowDamaged= */ false);
  }
}
