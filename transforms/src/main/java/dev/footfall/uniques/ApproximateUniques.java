package dev.footfall.uniques;

import dev.footfall.codec.Codec;
import dev.footfall.codec.CodecCoder;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.uniques.internal.SketchBuilder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Counts distinct ids approximately, in sketches that can be stored and merged. Takes any input
 * that {@link Combine} takes, and gives a sketch for each window.
 */
public final class ApproximateUniques {
  private ApproximateUniques() {}

  /** One sketch of all the ids; none for an empty window. */
  public static PTransform<PCollection<String>, PCollection<UniqueSketch>> globally() {
    return Combine.globally(new SketchFn()).withoutDefaults();
  }

  /** One sketch of each key's ids. */
  public static <K>
      PTransform<PCollection<KV<K, String>>, PCollection<KV<K, UniqueSketch>>> perKey() {
    return Combine.perKey(new SketchFn());
  }

  private static final class SketchFn
      extends Combine.CombineFn<String, SketchBuilder, UniqueSketch> {
    private static final long serialVersionUID = 1;

    @Override
    public SketchBuilder createAccumulator() {
      return new SketchBuilder();
    }

    @Override
    public SketchBuilder addInput(SketchBuilder sketch, String id) {
      sketch.add(id);
      return sketch;
    }

    @Override
    public SketchBuilder mergeAccumulators(Iterable<SketchBuilder> sketches) {
      SketchBuilder merged = new SketchBuilder();
      sketches.forEach(merged::merge);
      return merged;
    }

    @Override
    public UniqueSketch extractOutput(SketchBuilder sketch) {
      return UniqueSketch.fromBytes(sketch.toBytes());
    }

    @Override
    public Coder<SketchBuilder> getAccumulatorCoder(CoderRegistry registry, Coder<String> ids) {
      return CodecCoder.of(BuilderCodec.INSTANCE);
    }

    @Override
    public Coder<UniqueSketch> getDefaultOutputCoder(CoderRegistry registry, Coder<String> ids) {
      return CodecCoder.of(UniqueSketch.CODEC);
    }
  }

  private enum BuilderCodec implements Codec<SketchBuilder> {
    INSTANCE;

    @Override
    public void encode(SketchBuilder sketch, Encoder out) {
      out.writeBytes(sketch.toBytes());
    }

    @Override
    public SketchBuilder decode(Decoder in) {
      SketchBuilder sketch = new SketchBuilder();
      sketch.merge(in.readBytes());
      return sketch;
    }
  }
}
