package dev.footfall.snowplow;

import static java.util.Objects.requireNonNull;

import dev.footfall.snowplow.internal.chain.PerProcess;
import dev.footfall.snowplow.internal.enrichment.Enricher;
import java.util.function.Consumer;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;

/**
 * Validates and enriches raw events. Takes bounded or unbounded input and adds no shuffle. Each
 * event comes out once, enriched or as a bad row, unless a script drops it; the counter {@code
 * dropped} has those. A wrong configuration is refused when it is applied.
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
  public WithFailures.Result<PCollection<EnrichedEvent>, BadRow> expand(
      PCollection<RawEvent> events) {
    PerProcess<Enricher> enricher = FallibleStep.load(events, config, Enricher::new);
    return FallibleStep.apply(
        events,
        "Enrich",
        EnrichedEvent.class,
        (raw, good, bad) -> {
          Consumer<String> lines = line -> good.accept(new EnrichedEvent(line));
          Enricher.Result result = enricher.get().enrich(raw);
          result.deliver(
              lines,
              keepsPiiEvents ? lines : line -> {},
              FallibleStep.masked(enricher.get().masks(), raw.request(), bad));
          if (result.isDropped()) {
            Metrics.counter(EnrichEvents.class, "dropped").inc();
          }
        });
  }
}
