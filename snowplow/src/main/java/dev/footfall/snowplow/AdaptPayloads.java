package dev.footfall.snowplow;

import static java.util.Objects.requireNonNull;

import dev.footfall.snowplow.internal.adapter.Adapters;
import dev.footfall.snowplow.internal.chain.PerProcess;
import dev.footfall.snowplow.internal.enrichment.Masks;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;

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
  public WithFailures.Result<PCollection<RawEvent>, BadRow> expand(
      PCollection<CollectorPayload> requests) {
    PerProcess<Adapters> adapters = FallibleStep.load(requests, config, Adapters::of);
    PerProcess<Masks> masks = FallibleStep.loadMasks(requests, config);
    return FallibleStep.apply(
        requests,
        "Adapt",
        RawEvent.class,
        (request, good, bad) ->
            adapters.get().adapt(request, good, FallibleStep.masked(masks.get(), request, bad)));
  }
}
