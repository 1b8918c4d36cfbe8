package dev.footfall.snowplow;

import static java.util.Objects.requireNonNull;

import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.snowplow.internal.chain.Codecs;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Turns requests into events of the tracker protocol. Takes bounded or unbounded input and adds no
 * shuffle. A request that is wrong as a whole is one bad row; otherwise each of its events comes
 * out once, good or bad.
 */
public final class AdaptPayloads
    extends PTransform<
        PCollection<CollectorPayload>, WithFailures.Result<PCollection<RawEvent>, BadRow>> {
  private static final long serialVersionUID = 1;

  private final EnrichConfig config;

  private AdaptPayloads(EnrichConfig config) {
    this.config = config;
  }

  /** With the built-in adapters, and the configuration's remote ones. */
  public static AdaptPayloads of(EnrichConfig config) {
    return new AdaptPayloads(requireNonNull(config, "config"));
  }

  @Override
  public void validate(@Nullable PipelineOptions options) {
    Chain.of(config);
  }

  @Override
  public WithFailures.Result<PCollection<RawEvent>, BadRow> expand(
      PCollection<CollectorPayload> requests) {
    return FallibleStep.apply(
        requests,
        "Adapt",
        Codecs.RawEvents.INSTANCE,
        (request, good, bad) -> Chain.of(config).adapters().adapt(request, good, bad));
  }
}
