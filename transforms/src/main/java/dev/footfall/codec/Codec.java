package dev.footfall.codec;

import java.io.Serializable;

/**
 * Turns values into bytes and back, with no Beam type, so that rules can name their outputs.
 *
 * @param <T> the type of the values
 */
public interface Codec<T> extends Serializable {
  /** Appends a value. Equal values must give equal bytes. */
  void encode(T value, Encoder out);

  /** Reads exactly the bytes that {@link #encode} wrote. */
  T decode(Decoder in);
}
