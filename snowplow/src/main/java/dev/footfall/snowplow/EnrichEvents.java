package dev.footfall.snowplow;

import static java.util.Objects.requireNonNull;

import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.snowplow.internal.chain.Codecs;
import dev.footfall.snowplow.internal.enrichment.Enricher;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Validates and enriches raw events. Takes bounded or unbounded input and adds no shuffle. Each
 * event comes out once, enriched or as a bad row. A wrong configuration is refused before the
 * pipeline runs.
 */
public final class EnrichEvents
    extends PTransform<
        PCollection<RawEvent>, WithFailures.Result<PCollection<EnrichedEvent>, BadRow>> {
  private static final long serialVersionUID = 1;

  private final EnrichConfig config;
  private final boolean keepsPiiEvents;

  private EnrichEvents(EnrichConfig config, boolean keepsPiiEvents) {
    this.config = config;
    this.keepsPiiEvents = keepsPiiEvents;
  }

  /** With the configuration's enrichments and repositories. */
  public static EnrichEvents of(EnrichConfig config) {
    return new EnrichEvents(requireNonNull(config, "config"), false);
  }

  /**
   * Also gives the events that the PII enrichment's {@code emitEvent} asks for. They hold the
   * original values, and their {@code event} is {@code pii_transformation}.
   */
  public EnrichEvents withPiiEvents() {
    return new EnrichEvents(config, true);
  }

  @Override
  public void validate(@Nullable PipelineOptions options) {
    Chain.of(config);
  }

  @Override
  public WithFailures.Result<PCollection<EnrichedEvent>, BadRow> expand(
      PCollection<RawEvent> events) {
    return FallibleStep.apply(events, "Enrich", Codecs.Events.INSTANCE, this::enrich);
  }

  private void enrich(RawEvent raw, Consumer<EnrichedEvent> good, Consumer<BadRow> bad) {
    Enricher.Result result = Chain.of(config).enricher().enrich(raw);
    Optional.ofNullable(result.line()).map(EnrichedEvent::new).ifPresent(good);
    Optional.ofNullable(keepsPiiEvents ? result.pii() : null)
        .map(EnrichedEvent::new)
        .ifPresent(good);
    Optional.ofNullable(result.bad()).ifPresent(bad);
  }
}
