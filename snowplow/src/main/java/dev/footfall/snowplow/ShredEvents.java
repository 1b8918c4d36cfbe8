package dev.footfall.snowplow;

import dev.footfall.snowplow.internal.coder.SnowplowCoders;
import dev.footfall.snowplow.internal.shred.Shredder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/**
 * Splits each enriched event into a row of the atomic table, which has all columns but the three of
 * JSON, and a row for each entity. Takes bounded or unbounded input and adds no shuffle.
 */
public final class ShredEvents
    extends PTransform<PCollection<EnrichedEvent>, PCollection<ShreddedRow>> {
  private static final long serialVersionUID = 1;

  private ShredEvents() {}

  /** Entities are written as JSON. */
  public static ShredEvents create() {
    return new ShredEvents();
  }

  @Override
  public PCollection<ShreddedRow> expand(PCollection<EnrichedEvent> events) {
    return events
        .apply("Shred", ParDo.of(new ShredFn()))
        .setCoder(SnowplowCoders.of(ShreddedRow.class));
  }

  private static final class ShredFn extends DoFn<EnrichedEvent, ShreddedRow> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element EnrichedEvent event, OutputReceiver<ShreddedRow> out) {
      Shredder.shred(event.line()).forEach(out::output);
    }
  }
}
