package dev.footfall.retention;

import static java.util.Objects.requireNonNull;

import dev.footfall.event.Event;
import dev.footfall.event.EventFilter;
import dev.footfall.event.EventKind;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.retention.internal.RetentionRule;
import dev.footfall.retention.internal.ReturnCodec;
import dev.footfall.trail.internal.FoldTrails;
import dev.footfall.trail.internal.Moment;
import java.time.Duration;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Gives a {@link Return} for each cohort that a person is in, and each period from then on in which
 * they were active. People are followed across devices by their logins, so the input must be
 * bounded; {@link #rule} works on one device, in a stream too.
 */
public final class Retention extends PTransform<PCollection<Event>, PCollection<Return>> {
  /** What {@link #rule} finds, at a visitor's first event in each period. */
  public static final Outlet<Return> RETURNS = new Outlet<>("returns", ReturnCodec.INSTANCE);

  private static final long serialVersionUID = 1;

  private final CalendarPeriod period;
  private final Cohorts cohorts;
  private final EventFilter activity;

  private Retention(CalendarPeriod period, Cohorts cohorts, EventFilter activity) {
    this.period = period;
    this.cohorts = cohorts;
    this.activity = activity;
  }

  /** With cohorts of those first seen, and any event but an ad's or a refund as activity. */
  public static Retention by(CalendarPeriod period) {
    return new Retention(requireNonNull(period), Cohorts.FIRST, Retention::isActivity);
  }

  /** Who is in a cohort. */
  public Retention withCohorts(Cohorts value) {
    return new Retention(period, requireNonNull(value), activity);
  }

  /** The events that count, both to join a cohort and to return. */
  public Retention withActivity(EventFilter value) {
    return new Retention(period, cohorts, requireNonNull(value));
  }

  /**
   * Each visitor's returns as a rule, to share one shuffle with others.
   *
   * @param memory how long a visitor may be inactive and not count as new, which bounds the state
   */
  public Rule rule(Duration memory) {
    return new RetentionRule(period, cohorts, activity, Micros.of(memory, "memory"));
  }

  @Override
  public PCollection<Return> expand(PCollection<Event> events) {
    RetentionRule rule = new RetentionRule(period, cohorts, activity, 0);
    return events.apply(
        "Trails", new FoldTrails<>(List.of(activity), ReturnCodec.INSTANCE, rule::returns));
  }

  private static boolean isActivity(Event event) {
    return event.kind() == EventKind.CONVERSION ? Moment.isSale(event) : event.kind().isOnSite();
  }
}
