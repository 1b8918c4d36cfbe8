package dev.footfall.funnel;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import dev.footfall.event.Event;
import dev.footfall.event.EventFilter;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.funnel.internal.AttemptCodec;
import dev.footfall.funnel.internal.FunnelRule;
import dev.footfall.trail.internal.FoldTrails;
import dev.footfall.trail.internal.Moment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Gives each person's furthest {@link Attempt} at some steps, and of those as far the earliest.
 * Steps go in the events' own order, other events may come between, and an event fills one step of
 * an attempt. An order meets a step once, however many rows it has. People are followed across
 * devices by their logins, so the input must be bounded; {@link #rule} takes one device and every
 * row as it comes, in a stream too.
 */
public final class Funnel extends PTransform<PCollection<Event>, PCollection<Attempt>> {
  /** Every attempt that {@link #rule} finds, once it is complete or its window has passed. */
  public static final Outlet<Attempt> ATTEMPTS = new Outlet<>("attempts", AttemptCodec.INSTANCE);

  private static final long serialVersionUID = 1;

  private final FunnelRule rule;

  private Funnel(FunnelRule rule) {
    this.rule = rule;
  }

  /** With its first step, and a window of a day. */
  public static Funnel from(EventFilter step) {
    return new Funnel(new FunnelRule(ImmutableList.of(step), Micros.DAY));
  }

  /** With one more step, up to 32 in all. */
  public Funnel then(EventFilter step) {
    List<EventFilter> steps = new ArrayList<>(rule.steps());
    steps.add(step);
    checkArgument(steps.size() <= Moment.MOST_CONDITIONS, "a funnel has up to 32 steps");
    return new Funnel(new FunnelRule(ImmutableList.copyOf(steps), rule.window()));
  }

  /** How long after the first step the others may come, its end included. */
  public Funnel within(Duration window) {
    return new Funnel(new FunnelRule(rule.steps(), Micros.of(window, "window")));
  }

  /** Each visitor's attempts as a rule, to share one shuffle with others. */
  public Rule rule() {
    return rule;
  }

  @Override
  public PCollection<Attempt> expand(PCollection<Event> events) {
    return events.apply(
        "Trails", new FoldTrails<>(rule.steps(), AttemptCodec.INSTANCE, rule::furthest));
  }
}
