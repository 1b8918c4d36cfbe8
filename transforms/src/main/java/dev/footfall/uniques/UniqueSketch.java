package dev.footfall.uniques;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.uniques.internal.SketchBuilder;
import java.util.Arrays;
import org.apache.datasketches.cpc.CpcSketch;
import org.jspecify.annotations.Nullable;

/**
 * An approximate set of ids, of at most 40 KB, whose count is typically within 0.3%. Immutable. Its
 * bytes are a DataSketches CPC sketch with {@code lgK} 16, as in the {@code uniques} table.
 */
public final class UniqueSketch {
  /** Encodes sketches. */
  public static final Codec<UniqueSketch> CODEC = SketchCodec.INSTANCE;

  private static final int DEVIATIONS_FOR_95_PERCENT = 2;

  private final byte[] bytes;

  private UniqueSketch(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Reads what {@link #toBytes} or the {@code uniques} table holds. */
  public static UniqueSketch fromBytes(byte[] bytes) {
    return new UniqueSketch(bytes.clone());
  }

  /** The stored form, which carries its own version. */
  public byte[] toBytes() {
    return bytes.clone();
  }

  /** The likeliest count. It depends on the set alone, not on how the sketch was put together. */
  public double estimate() {
    return CpcSketch.heapify(bytes).getEstimate();
  }

  /** The low end of a 95% interval. */
  public double low() {
    return CpcSketch.heapify(bytes).getLowerBound(DEVIATIONS_FOR_95_PERCENT);
  }

  /** The high end of a 95% interval. */
  public double high() {
    return CpcSketch.heapify(bytes).getUpperBound(DEVIATIONS_FOR_95_PERCENT);
  }

  /** The ids in either sketch, with no loss of accuracy. */
  public UniqueSketch union(UniqueSketch other) {
    SketchBuilder both = new SketchBuilder();
    both.merge(bytes);
    both.merge(other.bytes);
    return new UniqueSketch(both.toBytes());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UniqueSketch that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  private enum SketchCodec implements Codec<UniqueSketch> {
    INSTANCE;

    @Override
    public void encode(UniqueSketch sketch, Encoder out) {
      out.writeBytes(sketch.bytes);
    }

    @Override
    public UniqueSketch decode(Decoder in) {
      return new UniqueSketch(in.readBytes());
    }
  }
}
