package dev.footfall.sample;

import dev.footfall.event.Event;
import dev.footfall.sample.internal.Sampler;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Keeps all the events of a share of visitors, chosen by a hash of the visitor id: the same ones in
 * every run and command, and a smaller sample is within a larger. Takes any input, with no shuffle.
 */
public final class SampleVisitors extends PTransform<PCollection<Event>, PCollection<Event>> {
  private static final long serialVersionUID = 1;

  private final Sampler sampler;

  private SampleVisitors(Sampler sampler) {
    this.sampler = sampler;
  }

  /** Keeps a share, above 0 and at most 1. */
  public static SampleVisitors of(double share) {
    return new SampleVisitors(new Sampler(share));
  }

  @Override
  public PCollection<Event> expand(PCollection<Event> events) {
    Sampler chosen = sampler;
    return events.apply("Sample", Filter.by((Event event) -> chosen.keeps(event.visitor().key())));
  }
}
