package dev.footfall.snowplow;

import dev.footfall.codec.Codec;
import dev.footfall.codec.CodecCoder;
import dev.footfall.snowplow.internal.chain.Codecs;
import dev.footfall.storage.internal.S3Clients;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;

/**
 * What the transforms with bad rows share: a plain function, wired to two outputs.
 *
 * @param <I> what it takes
 * @param <O> what it gives
 */
final class FallibleStep<I, O> extends DoFn<I, O> {
  private static final long serialVersionUID = 1;
  private static final TupleTag<BadRow> BAD = new TupleTag<>("bad");

  private final Body<I, O> body;

  interface Body<I, O> extends Serializable {
    void apply(I input, Consumer<O> good, Consumer<BadRow> bad);
  }

  private FallibleStep(Body<I, O> body) {
    this.body = body;
  }

  static <I, O> WithFailures.Result<PCollection<O>, BadRow> apply(
      PCollection<I> input, String name, Codec<O> codec, Body<I, O> body) {
    TupleTag<O> good = new TupleTag<>("good");
    PCollectionTuple outputs =
        input.apply(
            name, ParDo.of(new FallibleStep<>(body)).withOutputTags(good, TupleTagList.of(BAD)));
    return WithFailures.Result.of(
        outputs.get(good).setCoder(CodecCoder.of(codec)),
        outputs.get(BAD).setCoder(CodecCoder.of(Codecs.Failures.INSTANCE)));
  }

  @StartBundle
  public void start(PipelineOptions options) {
    S3Clients.configure(options);
  }

  @ProcessElement
  public void process(ProcessContext context) {
    body.apply(context.element(), context::output, row -> context.output(BAD, row));
  }
}
