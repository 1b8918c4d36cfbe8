package dev.footfall.snowplow;

import dev.footfall.snowplow.internal.chain.PerProcess;
import dev.footfall.snowplow.internal.coder.SnowplowCoders;
import dev.footfall.snowplow.internal.enrichment.Masks;
import dev.footfall.snowplow.internal.http.CallLimit;
import dev.footfall.source.RawRecord;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableBiFunction;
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
      PCollection<I> input, String name, Class<O> type, Body<I, O> body) {
    TupleTag<O> good = new TupleTag<>("good");
    PCollectionTuple outputs =
        input.apply(
            name, ParDo.of(new FallibleStep<>(body)).withOutputTags(good, TupleTagList.of(BAD)));
    return WithFailures.Result.of(
        outputs.get(good).setCoder(SnowplowCoders.of(type)),
        outputs.get(BAD).setCoder(SnowplowCoders.of(BadRow.class)));
  }

  /** Loads a configuration now, so that a wrong one fails here and not on a worker. */
  static <T> PerProcess<T> load(
      PCollection<?> input,
      EnrichConfig config,
      SerializableBiFunction<EnrichConfig, CallLimit, T> loader) {
    S3Clients.configure(input.getPipeline().getOptions());
    PerProcess<T> loaded =
        new PerProcess<>(() -> loader.apply(config, CallLimit.of(config.concurrentCalls())));
    loaded.get();
    return loaded;
  }

  static PerProcess<Masks> loadMasks(PCollection<?> input, EnrichConfig config) {
    return load(input, config, (same, calls) -> Masks.of(same));
  }

  static Consumer<BadRow> masked(Masks masks, CollectorPayload request, Consumer<BadRow> bad) {
    return row -> bad.accept(masks.hide(row, "the request " + request.id()));
  }

  @StartBundle
  public void start(PipelineOptions options) {
    S3Clients.configure(options);
  }

  @ProcessElement
  public void process(ProcessContext context) {
    body.apply(context.element(), context::output, row -> context.output(BAD, row));
  }

  static byte[] bytes(RawRecord record) {
    try (InputStream in = record.open()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
