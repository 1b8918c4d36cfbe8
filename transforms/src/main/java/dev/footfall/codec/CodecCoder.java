package dev.footfall.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.CustomCoder;
import org.jspecify.annotations.Nullable;

/**
 * A Beam coder for any {@link Codec}. Each value is a length, a format version and its bytes.
 *
 * @param <T> the type of the values
 */
public final class CodecCoder<T> extends CustomCoder<T> {
  private static final long serialVersionUID = 1;
  private static final int VERSION = 1;

  private final Codec<T> codec;

  private CodecCoder(Codec<T> codec) {
    this.codec = codec;
  }

  /** The coder that writes what the codec writes. */
  public static <T> Coder<T> of(Codec<T> codec) {
    return new CodecCoder<>(codec);
  }

  @Override
  public void encode(T value, OutputStream stream) throws IOException {
    Encoder out = new Encoder();
    out.writeByte(VERSION);
    codec.encode(value, out);
    ByteArrayCoder.of().encode(out.toByteArray(), stream);
  }

  @Override
  public T decode(InputStream stream) throws IOException {
    Decoder in = new Decoder(ByteArrayCoder.of().decode(stream));
    int version = in.readByte();
    if (version != VERSION) {
      throw new CoderException(
          "Stored value has format version " + version + "; upgrade Footfall.");
    }
    return codec.decode(in);
  }

  @Override
  public void verifyDeterministic() {
    // Codec's contract.
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CodecCoder<?> that && codec.equals(that.codec);
  }

  @Override
  public int hashCode() {
    // Not the codec's own: an enum's differs from one JVM to the next.
    return codec.getClass().getName().hashCode();
  }
}
