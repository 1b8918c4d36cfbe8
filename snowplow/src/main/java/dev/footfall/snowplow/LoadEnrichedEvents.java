package dev.footfall.snowplow;

import dev.footfall.snowplow.internal.event.EnrichedLines;
import dev.footfall.source.RawRecord;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;

/**
 * Checks lines that are enriched already, so that they can be deduplicated and shredded. Takes
 * bounded or unbounded input and adds no shuffle. Each line comes out once, as an event or a bad
 * row.
 */
public final class LoadEnrichedEvents
    extends PTransform<
        PCollection<RawRecord>, WithFailures.Result<PCollection<EnrichedEvent>, BadRow>> {
  private static final long serialVersionUID = 1;

  private LoadEnrichedEvents() {}

  /** For lines of UTF-8. Their entities are not validated again. */
  public static LoadEnrichedEvents create() {
    return new LoadEnrichedEvents();
  }

  @Override
  public WithFailures.Result<PCollection<EnrichedEvent>, BadRow> expand(
      PCollection<RawRecord> lines) {
    return FallibleStep.apply(
        lines,
        "Load",
        EnrichedEvent.class,
        (record, good, bad) ->
            EnrichedLines.load(
                FallibleStep.bytes(record), line -> good.accept(new EnrichedEvent(line)), bad));
  }
}
