package dev.footfall.dedup;

import dev.footfall.dedup.internal.DedupRule;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldVisitors;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import java.time.Duration;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Keeps the earliest of a visitor's events that have the same id and content within a window of
 * event time. Events with no id are all kept. Takes what {@link FoldVisitors} takes.
 *
 * <p>Late events of a stream are left out, and counted in the metric {@code lateEvents}. To have
 * them, give {@link #rule} to {@link FoldVisitors}.
 */
public final class Deduplicate extends PTransform<PCollection<Event>, PCollection<Event>> {
  /** The copies that {@link #rule} drops. */
  public static final Outlet<Event> DUPLICATES = new Outlet<>("duplicates", EventCodec.INSTANCE);

  private static final long serialVersionUID = 1;

  private final long window;

  private Deduplicate(Duration window) {
    this.window = Micros.of(window, "window");
  }

  /** With a window of one hour. */
  public static Deduplicate create() {
    return new Deduplicate(Duration.ofHours(1));
  }

  /** How long after a kept event, at most, an equal one is a copy. */
  public Deduplicate withWindow(Duration window) {
    return new Deduplicate(window);
  }

  /** The same work as a rule, to share one shuffle with others. */
  public Rule rule() {
    return new DedupRule(window);
  }

  @Override
  public PCollection<Event> expand(PCollection<Event> events) {
    return events.apply("Fold", FoldVisitors.of(rule())).events();
  }
}
